#pragma once

// Single numbers of any OpenCL scalar type, in memory of any alignment.

#include <bit>
#include <cstdint>
#include <cstring>
#include <limits>
#include <string>
#include <type_traits>

#include "model/element_type.hpp"

// Compiles a hot loop for AVX2 as well, and lets the loader choose.
#if defined(__x86_64__) && !defined(__clang__)
#define CLSTUDY_WIDE_LOOP __attribute__((target_clones("avx2", "default")))
#else
#define CLSTUDY_WIDE_LOOP
#endif

namespace clstudy::data {

static_assert(std::endian::native == std::endian::little);

// Holds every value of every scalar type exactly.
using Number = long double;
static_assert(std::numeric_limits<Number>::digits >= 64);

struct Half {
  std::uint16_t bits = 0;

  Half() = default;
  // Rounds to the nearest, ties to even.
  explicit Half(double value);
  operator double() const;
};

template <class T>
constexpr bool is_real = !std::is_integral_v<T>;

template <class T>
T load(const std::byte* items, std::size_t index = 0) {
  T value;
  std::memcpy(static_cast<void*>(&value), items + index * sizeof(T), sizeof(T));
  return value;
}

template <class T>
void store(std::byte* items, std::size_t index, T value) {
  std::memcpy(items + index * sizeof(T), &value, sizeof(T));
}

// Calls `visit` with a zero of the scalar's C++ type.
template <class Visit>
auto with_type(Scalar scalar, const Visit& visit) {
  // clang-format off
  switch (scalar) {
    case Scalar::i8: return visit(std::int8_t{});
    case Scalar::u8: return visit(std::uint8_t{});
    case Scalar::i16: return visit(std::int16_t{});
    case Scalar::u16: return visit(std::uint16_t{});
    case Scalar::i32: return visit(std::int32_t{});
    case Scalar::u32: return visit(std::uint32_t{});
    case Scalar::i64: return visit(std::int64_t{});
    case Scalar::u64: return visit(std::uint64_t{});
    case Scalar::f16: return visit(Half{});
    case Scalar::f32: return visit(float{});
    default: return visit(double{});
  }
  // clang-format on
}

// A float's place among the values of its type. Neighbours differ by one, and both zeros are 0.
template <class T>
std::int64_t rank_of(T value) {
  constexpr std::uint64_t sign = std::uint64_t{1} << (8 * sizeof(T) - 1);
  std::uint64_t bits = 0;
  std::memcpy(&bits, &value, sizeof(T));
  const auto magnitude = static_cast<std::int64_t>(bits & ~sign);
  return (bits & sign) != 0 ? -magnitude : magnitude;
}

// The finite range.
Number lowest(Scalar scalar);
Number highest(Scalar scalar);

// The value of a float type that lies `steps` above the one nearest to `value`.
double step_from(Scalar scalar, double value, int steps);

Number load_number(Scalar scalar, const std::byte* from);

// After the last two, nothing was stored.
enum class Fit { exact, rounded, fractional, out_of_range };
Fit store_number(Scalar scalar, Number number, std::byte* to);

// With no more digits than tell it from its neighbours in `scalar`.
std::string number_text(Number number, Scalar scalar = Scalar::f64);

}  // namespace clstudy::data
