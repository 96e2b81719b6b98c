#pragma once

#include "data/contents.hpp"

namespace clstudy::data {

// The bits of a poisoned scalar of `data`, in the low bytes.
std::uint64_t poison_bits(const Data& data, Scalar scalar, Poison which);

// Whether a float is what arithmetic makes of its poison: a quiet NaN with the same payload.
bool is_quieted_poison(Scalar scalar, std::uint64_t poison, const std::byte* value);

}  // namespace clstudy::data
