#pragma once

#include <cstdint>
#include <string>

namespace clstudy {

// "1,048,576"
std::string format_count(std::uint64_t count);
// `digits` significant digits without an exponent: "0.0123", "3.20", "5,480".
std::string format_significant(double number, int digits = 3);
// "4.80 µs", "55.3 ms"
std::string format_seconds(double seconds);
// A wait, as people say it: "45 s", "2 min 10 s", "1 h 5 min".
std::string format_wait(double seconds);
// "512 B", "24.0 MiB"
std::string format_bytes(double bytes);
// The same, or "49,168 B" where that is needed to tell it from `other`.
std::string format_bytes_beside(double bytes, double other);

}  // namespace clstudy
