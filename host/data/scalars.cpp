#include "data/scalars.hpp"

#include <fmt/core.h>

#include <cmath>

namespace clstudy::data {

Half::Half(double value) {
  const double size = std::abs(value);
  if (std::isnan(value)) {
    bits = 0x7e00;
  } else if (size >= 65520) {
    bits = 0x7c00;
  } else if (size < 0x1p-14) {
    bits = static_cast<std::uint16_t>(std::nearbyint(size * 0x1p24));
  } else {
    constexpr int dropped = 52 - 10;
    auto wide = std::bit_cast<std::uint64_t>(size);
    wide += (std::uint64_t{1} << (dropped - 1)) - 1 + ((wide >> dropped) & 1);
    bits = static_cast<std::uint16_t>((wide >> dropped) - ((1023 - 15) << 10));
  }
  if (std::signbit(value)) bits |= 0x8000;
}

Half::operator double() const {
  const std::uint64_t magnitude = bits & 0x7fff;
  double size = std::bit_cast<double>((magnitude + ((1023 - 15) << 10)) << (52 - 10));
  if (magnitude < 0x400) size = static_cast<double>(magnitude) * 0x1p-24;
  if (magnitude == 0x7c00) size = std::numeric_limits<double>::infinity();
  if (magnitude > 0x7c00) size = std::numeric_limits<double>::quiet_NaN();
  return std::copysign(size, static_cast<std::int16_t>(bits));
}

Number lowest(Scalar scalar) {
  if (is_float(scalar)) return -highest(scalar);
  return is_signed(scalar) ? -highest(scalar) - 1 : 0;
}

Number highest(Scalar scalar) {
  if (scalar == Scalar::f16) return 65504;
  return with_type(scalar, []<class T>(T) -> Number { return std::numeric_limits<T>::max(); });
}

double step_from(Scalar scalar, double value, int steps) {
  return with_type(scalar, [&]<class T>(T) -> double {
    const std::int64_t rank = rank_of(static_cast<T>(value)) + steps;
    const std::int64_t magnitude = std::abs(rank);
    const auto size = static_cast<double>(load<T>(reinterpret_cast<const std::byte*>(&magnitude)));
    return rank < 0 ? -size : size;
  });
}

Number load_number(Scalar scalar, const std::byte* from) {
  return with_type(scalar, [&]<class T>(T) -> Number { return load<T>(from); });
}

Fit store_number(Scalar scalar, Number number, std::byte* to) {
  return with_type(scalar, [&]<class T>(T) {
    if constexpr (is_real<T>) {
      const auto value = static_cast<T>(static_cast<double>(number));
      if (std::isinf(static_cast<double>(value)) && !std::isinf(number)) return Fit::out_of_range;
      store(to, 0, value);
      return static_cast<Number>(value) == number || std::isnan(number) ? Fit::exact : Fit::rounded;
    } else {
      using Range = std::numeric_limits<T>;
      if (!(number >= Range::min() && number <= Range::max())) return Fit::out_of_range;
      const auto value = static_cast<T>(number);
      if (value != number) return Fit::fractional;
      store(to, 0, value);
      return Fit::exact;
    }
  });
}

std::string number_text(Number number, Scalar scalar) {
  if (std::isnan(number)) return "NaN";
  if (scalar == Scalar::f16) return fmt::format("{:.5g}", static_cast<double>(number));
  if (scalar == Scalar::f32) return fmt::format("{}", static_cast<float>(number));
  if (std::abs(number) <= 0x1p64L && number == std::floor(number)) {
    return fmt::format("{:.0f}", number);
  }
  return fmt::format("{}", static_cast<double>(number));
}

}  // namespace clstudy::data
