#include "library/npy.hpp"

#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <stdexcept>
#include <string_view>

#include "base/files.hpp"

namespace clstudy::test {
namespace {

template <class T, class Stored>
std::vector<T> converted(std::string_view bytes) {
  std::vector<Stored> stored(bytes.size() / sizeof(Stored));
  std::memcpy(stored.data(), bytes.data(), stored.size() * sizeof(Stored));
  return {stored.begin(), stored.end()};
}

double half_value(std::uint16_t bits) {
  const int exponent = bits >> 10 & 31;
  const int fraction = bits & 1023;
  if (exponent == 31) return std::numeric_limits<double>::quiet_NaN();
  const double size =
      exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, exponent - 25);
  return bits >> 15 ? -size : size;
}

}  // namespace

template <class T>
std::vector<T> read_npy(const std::string& path) {
  const std::string file = read_file(path, {}, std::size_t{1} << 30);
  const std::string_view key = "'descr': '";
  const std::size_t descr = file.find(key);
  if (descr == std::string::npos) throw std::runtime_error(path + " holds no built-in type");
  const std::string type = file.substr(descr + key.size() + 1, 2);
  const std::string_view bytes = std::string_view(file).substr(file.find('\n', descr) + 1);

  if (type == "i1") return converted<T, std::int8_t>(bytes);
  if (type == "u1") return converted<T, std::uint8_t>(bytes);
  if (type == "i2") return converted<T, std::int16_t>(bytes);
  if (type == "u2") return converted<T, std::uint16_t>(bytes);
  if (type == "i4") return converted<T, std::int32_t>(bytes);
  if (type == "u4") return converted<T, std::uint32_t>(bytes);
  if (type == "i8") return converted<T, std::int64_t>(bytes);
  if (type == "u8") return converted<T, std::uint64_t>(bytes);
  if (type == "f4") return converted<T, float>(bytes);
  if (type == "f8") return converted<T, double>(bytes);
  if (type != "f2") throw std::runtime_error(path + " holds the unknown type " + type);
  std::vector<T> values = converted<T, std::uint16_t>(bytes);
  for (T& value : values) value = static_cast<T>(half_value(static_cast<std::uint16_t>(value)));
  return values;
}

template std::vector<double> read_npy(const std::string&);
template std::vector<std::int64_t> read_npy(const std::string&);
template std::vector<std::uint64_t> read_npy(const std::string&);

}  // namespace clstudy::test
