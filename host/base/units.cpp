#include "base/units.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace clstudy {

std::string format_count(std::uint64_t count) {
  std::string text = std::to_string(count);
  for (std::size_t at = text.size(); at > 3; at -= 3) text.insert(at - 3, 1, ',');
  return text;
}

std::string format_significant(double number, int digits) {
  const double size = std::abs(number);
  if (size == 0) return "0";
  if (!std::isfinite(size) || size >= 1e15 || size < 1e-9) {
    return fmt::format("{:.{}g}", number, digits);
  }
  // Rounding comes first because it can add a digit: 9.996 is 10.0.
  const double rounded = std::stod(fmt::format("{:.{}e}", size, digits - 1));
  const int decimals = digits - 1 - static_cast<int>(std::floor(std::log10(rounded)));
  const char* sign = number < 0 ? "-" : "";
  if (rounded >= 1000 && decimals <= 0) return sign + format_count(std::llround(rounded));
  return fmt::format("{}{:.{}f}", sign, rounded, std::max(decimals, 0));
}

std::string format_seconds(double seconds) {
  constexpr std::array units = {"s", "ms", "µs", "ns", "ps"};
  std::size_t unit = 0;
  for (; seconds != 0 && std::abs(seconds) < 0.9995 && unit + 1 < units.size(); ++unit) {
    seconds *= 1000;
  }
  return format_significant(seconds) + " " + units.at(unit);
}

std::string format_wait(double seconds) {
  const long long whole = std::llround(std::ceil(std::clamp(seconds, 0.0, 1e12)));
  if (whole < 60) return fmt::format("{} s", whole);
  if (whole < 3600) return fmt::format("{} min {} s", whole / 60, whole % 60);
  return fmt::format("{} h {} min", whole / 3600, whole % 3600 / 60);
}

std::string format_bytes(double bytes) {
  constexpr std::array units = {"B", "KiB", "MiB", "GiB", "TiB", "PiB"};
  if (bytes < 1024) return fmt::format("{:.0f} B", bytes);
  std::size_t unit = 0;
  for (; bytes >= 1024 && unit + 1 < units.size(); ++unit) bytes /= 1024;
  return format_significant(bytes) + " " + units.at(unit);
}

std::string format_bytes_beside(double bytes, double other) {
  if (format_bytes(bytes) != format_bytes(other)) return format_bytes(bytes);
  return format_count(static_cast<std::uint64_t>(bytes)) + " B";
}

}  // namespace clstudy
