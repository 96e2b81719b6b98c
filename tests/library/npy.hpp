#pragma once

#include <string>
#include <vector>

namespace clstudy::test {

// Every scalar of a .npy file of built-in types, in memory order, converted to T. Defined for
// double, std::int64_t and std::uint64_t.
template <class T>
std::vector<T> read_npy(const std::string& path);

}  // namespace clstudy::test
