#include "data/float_screen.hpp"

#include <algorithm>
#include <cmath>

namespace clstudy::data {
namespace {

struct Screened {
  std::uint32_t doubtful;
  std::uint32_t max_abs;  // These two are floats, whose bits sort as they do.
  std::uint32_t max_rel;
  std::uint32_t max_ulp;
  double squares;
};

CLSTUDY_WIDE_LOOP Screened screen_loop(const std::byte* output, const std::byte* reference,
                                       std::size_t count, float rtol, float atol,
                                       std::uint32_t ulp) {
  std::uint32_t doubtful = 0;
  std::uint32_t max_abs = 0;
  std::uint32_t max_rel = 0;
  std::uint32_t max_ulp = 0;
  double squares = 0;
#pragma omp simd reduction(| : doubtful) reduction(max : max_abs, max_rel, max_ulp) reduction(+ : squares)
  for (std::size_t i = 0; i < count; ++i) {
    const auto got = load<std::int32_t>(output, i);
    const auto right = load<std::int32_t>(reference, i);
    const float size = std::abs(load<float>(reference, i));
    const float error = std::abs(load<float>(output, i) - load<float>(reference, i));
    const std::int32_t a = got & 0x7fffffff;
    const std::int32_t b = right & 0x7fffffff;
    const std::uint32_t steps =
        (got ^ right) < 0 ? static_cast<std::uint32_t>(a) + b : std::abs(a - b);
    const std::uint32_t error_bits = std::bit_cast<std::uint32_t>(error);
    const std::uint32_t rel_bits = std::bit_cast<std::uint32_t>(error / size) & (b == 0 ? 0 : ~0U);
    doubtful |= (error > atol + rtol * size ? 1 : 0) & (steps > ulp ? 1 : 0);
    max_abs = error_bits > max_abs ? error_bits : max_abs;
    max_rel = rel_bits > max_rel ? rel_bits : max_rel;
    max_ulp = steps > max_ulp ? steps : max_ulp;
    squares += static_cast<double>(error) * error;
  }
  return {doubtful, max_abs, max_rel, max_ulp, squares};
}

}  // namespace

void Errors::add(const Errors& more) {
  max_abs = std::max(max_abs, more.max_abs);
  max_rel = std::max(max_rel, more.max_rel);
  max_ulp = std::max(max_ulp, more.max_ulp);
  squares += more.squares;
}

std::optional<Errors> screen_floats(const std::byte* output, const std::byte* reference,
                                    std::size_t count, const Limits& limits) {
  // A little stricter, so that rounding here never passes what the exact rule would fail.
  const auto strict = [](double limit) {
    return static_cast<float>(std::min(limit, 1e30) * (1 - 1e-6));
  };
  const Screened found =
      screen_loop(output, reference, count, strict(limits.rtol), strict(limits.atol),
                  static_cast<std::uint32_t>(std::min(limits.ulp, 4e9)));
  const auto max_rel = std::bit_cast<float>(found.max_rel);
  if (found.doubtful != 0 || !std::isfinite(found.squares) || !std::isfinite(max_rel))
    return std::nullopt;
  return Errors{std::bit_cast<float>(found.max_abs), max_rel, static_cast<double>(found.max_ulp),
                found.squares};
}

}  // namespace clstudy::data
