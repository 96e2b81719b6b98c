#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "model/element_type.hpp"

namespace clstudy::data {

// A whole .npy file, in row-major order and the host's byte order.
struct NpyArray {
  std::vector<std::size_t> shape;  // as NumPy gives it: height before width, lanes last
  ElementType type;                // of one item: a scalar, a complex pair or a struct
  std::vector<std::byte> bytes;

  // Every scalar in order, or those of one of a struct's members. Throws std::out_of_range when
  // there is no such member.
  std::vector<double> numbers(std::string_view member = {}) const;
};

// Throws InputError when the file is missing or damaged.
NpyArray load_npy(const std::string& path);

}  // namespace clstudy::data
