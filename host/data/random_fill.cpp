#include "data/random_fill.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <numbers>

#include "base/random.hpp"

namespace clstudy::data {
namespace {

// Values are drawn from [low, high), then kept between the two that the type has there.
struct RealRange {
  double low;
  double high;
  double least;
  double greatest;
};

RealRange real_range(Scalar scalar, double low, double high) {
  const double near_low = step_from(scalar, low, 0);
  const double least = near_low >= low ? near_low : step_from(scalar, low, 1);
  const double greatest = step_from(scalar, high, step_from(scalar, high, 0) < high ? 0 : -1);
  if (least <= greatest) return {low, high, least, greatest};
  return {low, high, near_low, near_low};
}

// In (0, 1).
double unit_from(std::uint64_t bits) { return (static_cast<double>(bits >> 12) + 0.5) * 0x1p-52; }

// The commonest fill, so each draw serves two floats and the conversion is vectorised.
CLSTUDY_WIDE_LOOP void draw_floats(RealRange range, std::uint64_t seed, std::size_t first,
                                   std::size_t total, std::byte* out) {
  constexpr std::size_t batch = 1024;
  const double middle = (range.low + range.high) / 2;
  const double step = (range.high - range.low) * 0x1p-32;
  const auto least = static_cast<float>(range.least);
  const auto greatest = static_cast<float>(range.greatest);
  std::array<std::uint64_t, batch / 2 + 1> draws{};
  const std::byte* words = reinterpret_cast<const std::byte*>(draws.data()) + first % 2 * 4;
  for (std::size_t done = 0; done < total; done += batch) {
    const std::size_t count = std::min(batch, total - done);
    const std::size_t start = (first + done) / 2;
#pragma omp simd
    for (std::size_t i = 0; i < count / 2 + 1; ++i) draws[i] = random_bits(seed, start + i);
#pragma omp simd
    for (std::size_t i = 0; i < count; ++i) {
      auto value = static_cast<float>(middle + (load<std::int32_t>(words, i) + 0.5) * step);
      value = value < least ? least : value;
      store(out, done + i, value > greatest ? greatest : value);
    }
  }
}

template <class T, class Draw>
Reader drawn(Draw draw) {
  return [draw](std::size_t first, std::span<std::byte> out) {
    const Draw local = draw;  // Stores through `out` could change the captured one.
    for (std::size_t i = 0; i < out.size() / sizeof(T); ++i) {
      store(out.data(), i, static_cast<T>(local(first + i)));
    }
  };
}

Reader uniform_reals(Scalar scalar, double low, double high, std::uint64_t seed) {
  const RealRange range = real_range(scalar, low, high);
  if (scalar == Scalar::f32) {
    return [range, seed](std::size_t first, std::span<std::byte> out) {
      draw_floats(range, seed, first, out.size() / sizeof(float), out.data());
    };
  }
  const auto draw = [range, seed](std::size_t index) {
    const double unit = unit_from(random_bits(seed, index));
    return std::clamp(range.low * (1 - unit) + range.high * unit, range.least, range.greatest);
  };
  return scalar == Scalar::f16 ? drawn<Half>(draw) : drawn<double>(draw);
}

Reader uniform_integers(Scalar scalar, Number low, Number high, std::uint64_t seed) {
  const std::uint64_t start = low < 0 ? static_cast<std::uint64_t>(static_cast<std::int64_t>(low))
                                      : static_cast<std::uint64_t>(low);
  const auto width = static_cast<std::uint64_t>(high - low);
  const auto draw = [start, width, seed](std::size_t index) {
    const __uint128_t bits = random_bits(seed, index);
    return start + static_cast<std::uint64_t>((bits * width + bits) >> 64);
  };
  if (size_of(scalar) == 1) return drawn<std::uint8_t>(draw);
  if (size_of(scalar) == 2) return drawn<std::uint16_t>(draw);
  return size_of(scalar) == 4 ? drawn<std::uint32_t>(draw) : drawn<std::uint64_t>(draw);
}

void require_in_range(const Encoder& to, Number number, std::string_view advice) {
  if (number >= lowest(to.scalar) && number <= highest(to.scalar)) return;
  throw InputError(
      to.place, fmt::format("{}; {}", misfit_text(to.scalar, number, Fit::out_of_range), advice));
}

}  // namespace

Reader default_scalars(const Encoder& to, std::uint64_t seed) {
  // Positive and away from zero, so that roots, logarithms and quotients stay finite.
  if (is_float(to.scalar)) return uniform_reals(to.scalar, 0.1, 1, seed);
  // Bytes are pixels or text, and arithmetic on them cannot overflow, only wrap.
  const bool whole_range = to.normalised || to.scalar == Scalar::u8;
  const Number small = to.scalar == Scalar::i8 ? 11 : 100;
  return uniform_integers(to.scalar, 1, whole_range ? highest(to.scalar) : small, seed);
}

Reader uniform_scalars(const Encoder& to, const Value& low, const Value& high, std::uint64_t seed) {
  Number from = to.meaning(low);
  Number upto = to.meaning(high);
  if (to.normalised && std::abs(to_double(low)) <= 1 && std::abs(to_double(high)) <= 1) {
    // Nobody who writes [0, 1] means the two darkest shades.
    from = to.meaning(to_double(low));
    upto = to.meaning(to_double(high));
  }
  if (from > upto) {
    throw InputError(to.place, fmt::format("the range [{}, {}] is backwards; put the low end first",
                                           to_text(low), to_text(high)));
  }
  const bool real = is_float(to.scalar);
  for (const Number end : {from, upto}) {
    require_in_range(to, end,
                     real ? "narrow the range" : "narrow the range, which includes both ends");
  }
  if (real)
    return uniform_reals(to.scalar, static_cast<double>(from), static_cast<double>(upto), seed);
  if (std::ceil(from) > std::floor(upto)) {
    throw InputError(to.place,
                     fmt::format("no {} lies in [{}, {}]; widen the range, or use a float type",
                                 opencl_name(to.scalar), to_text(low), to_text(high)));
  }
  return uniform_integers(to.scalar, std::ceil(from), std::floor(upto), seed);
}

Reader normal_scalars(const Encoder& to, const Value& mean, const Value& deviation,
                      std::uint64_t seed) {
  const auto centre = static_cast<double>(to.meaning(mean));
  const auto spread = static_cast<double>(to.meaning(deviation));
  require_in_range(to, centre, "change the mean");
  if (!(spread >= 0) || std::isinf(spread)) {
    throw InputError(to.place, fmt::format("the deviation is {}; give a finite one of 0 or more",
                                           to_text(deviation)));
  }
  return [scalar = to.scalar, centre, spread, seed](std::size_t first, std::span<std::byte> out) {
    const std::size_t size = size_of(scalar);
    const Number least = lowest(scalar);
    const Number greatest = highest(scalar);
    const bool real = is_float(scalar);
    std::array<double, 2> pair{};
    for (std::size_t i = 0; i < out.size() / size; ++i) {
      const std::size_t side = (first + i) % 2;
      if (i == 0 || side == 0) {  // The Box-Muller transform makes two at a time.
        const std::size_t even = first + i - side;
        const double radius = std::sqrt(-2 * std::log(unit_from(random_bits(seed, even))));
        const double angle = 2 * std::numbers::pi * unit_from(random_bits(seed, even + 1));
        pair = {radius * std::cos(angle), radius * std::sin(angle)};
      }
      const double value = centre + spread * pair[side];
      store_number(scalar, std::clamp<Number>(real ? value : std::round(value), least, greatest),
                   &out[i * size]);
    }
  };
}

}  // namespace clstudy::data
