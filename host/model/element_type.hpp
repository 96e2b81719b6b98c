#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/fields.hpp"

namespace clstudy {

CLSTUDY_ENUM(Scalar, i8, u8, i16, u16, i32, u32, i64, u64, f16, f32, f64)

std::size_t size_of(Scalar scalar);
bool is_float(Scalar scalar);
bool is_signed(Scalar scalar);
// The OpenCL C name: "uint", "half".
std::string_view opencl_name(Scalar scalar);

// `lanes` adjacent scalars in an element. Nested structs and arrays of vectors or structs are
// flattened to several members: "position.x", "corners[2]".
struct Member {
  std::string name;  // empty for a built-in type
  Scalar scalar = Scalar::f32;
  std::size_t lanes = 1;
  std::size_t offset = 0;
  CLSTUDY_SPARSE_FIELDS(name, scalar, lanes, offset)
};

// Bytes that no member covers are padding, as is the fourth lane of a float3.
struct ElementType {
  std::string name;
  std::size_t size = 0;
  std::size_t alignment = 1;
  std::vector<Member> members;
  CLSTUDY_FIELDS(name, size, alignment, members)

  bool is_struct() const { return !members.empty() && !members.front().name.empty(); }
  // Scalars in one element.
  std::size_t lanes() const;
};

ElementType vector_type(Scalar scalar, std::size_t lanes);

// A scalar or vector type by its OpenCL C name: "float3", "uchar", "unsigned int".
std::optional<ElementType> builtin_type(std::string_view name);

}  // namespace clstudy
