#pragma once

// What has to be known of a whole reference before anything is compared with it.

#include "data/layout.hpp"
#include "data/scalars.hpp"

namespace clstudy::data {

// A byte for each scalar of some elements, which is 1 where the scalar is unwritten.
using Mask = Bytes;

// Marks the scalars that hold their poison. Returns whether there are any; only then is `mask` set.
bool find_poison(const Data& data, Poison which, std::span<const std::byte> elements, Mask& mask);

// Zeroes the masked scalars, after which they match each other and add to no sum.
void blank_masked(const ElementType& type, const Mask& mask, std::span<std::byte> elements);

struct MemberSummary {
  Number scale = 0;    // the median magnitude of the values that are finite and not zero
  Number squares = 0;  // the sum of the finite values' squares
};

struct Summary {
  struct Counts {
    std::uint64_t written_elements = 0;  // in at least one scalar
    std::uint64_t nan_elements = 0;
    std::uint64_t unwritten_scalars = 0;
  } counts;
  std::vector<MemberSummary> members;
};

class Survey {
 public:
  explicit Survey(const Data& data);

  // Takes each block once. `mask` is null when all of it is written; otherwise it is blanked.
  void add(std::span<std::byte> elements, const Mask* mask);
  Summary finish();

 private:
  template <class T>
  void add_scalars(std::size_t member, std::span<const std::byte> scalars);

  ElementType type_;
  std::size_t count_;
  Summary summary_;
  std::vector<std::vector<double>> samples_;  // of each member's magnitudes
  std::uint64_t draws_ = 0;
  Bytes has_nan_;  // for each element of the block
  Bytes spare_;
};

}  // namespace clstudy::data
