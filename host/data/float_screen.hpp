#pragma once

#include "data/limits.hpp"
#include "data/scalars.hpp"

namespace clstudy::data {

// The errors of some scalars.
struct Errors {
  double max_abs = 0;
  double max_rel = 0;
  double max_ulp = 0;
  Number squares = 0;

  void add(const Errors& more);
};

// The quick path, for floats that are all finite and clearly within the limits. It returns nothing
// otherwise, and they must then be judged one by one.
std::optional<Errors> screen_floats(const std::byte* output, const std::byte* reference,
                                    std::size_t count, const Limits& limits);

}  // namespace clstudy::data
