#pragma once

// Readers of dense random scalars. Each value depends on the seed and its own index alone.

#include "data/encoder.hpp"

namespace clstudy::data {

Reader default_scalars(const Encoder& to, std::uint64_t seed);
Reader uniform_scalars(const Encoder& to, const Value& low, const Value& high, std::uint64_t seed);
Reader normal_scalars(const Encoder& to, const Value& mean, const Value& deviation,
                      std::uint64_t seed);

}  // namespace clstudy::data
