#pragma once

#include "data/layout.hpp"
#include "data/scalars.hpp"

namespace clstudy::data {

// Stores the numbers that a user wrote as one scalar type, or says why they do not fit.
struct Encoder {
  Scalar scalar;
  bool normalised = false;  // a real number is then a share of the type's range
  Place place;

  // The number to store. It may still not fit.
  Number meaning(const Value& value) const;
  void put(const Value& value, std::byte* to) const;
};

// Why `store_number` gave `fit`: "300 does not fit in uchar, which holds 0 to 255".
std::string misfit_text(Scalar scalar, Number number, Fit fit);

// Whole elements, from a value for each of their scalars or one for all.
Bytes encode_elements(const ElementType& type, std::span<const Value> values, bool normalised,
                      const Place& place);

}  // namespace clstudy::data
