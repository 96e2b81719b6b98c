#pragma once

#include "data/array.hpp"

namespace clstudy::data {

// How the items of a file make up elements of a type.
struct Matching {
  std::vector<std::size_t> shape;  // of elements, width first
  std::size_t stride = 0;          // the file's scalars for each element
  std::vector<std::size_t> picks;  // for each scalar of an element, which of those it is
};

// Refuses the file when its shape or its fields do not suit the type.
Matching match(const InputFile& file, const Array& array, const ElementType& type);

}  // namespace clstudy::data
