#include "model/element_type.hpp"

#include <array>

namespace clstudy {
namespace {

struct ScalarFacts {
  std::string_view name;
  std::size_t size;
};

constexpr std::array<ScalarFacts, 11> scalar_facts = {{
    {"char", 1},
    {"uchar", 1},
    {"short", 2},
    {"ushort", 2},
    {"int", 4},
    {"uint", 4},
    {"long", 8},
    {"ulong", 8},
    {"half", 2},
    {"float", 4},
    {"double", 8},
}};

}  // namespace

std::size_t size_of(Scalar scalar) { return scalar_facts.at(static_cast<int>(scalar)).size; }

bool is_float(Scalar scalar) { return scalar >= Scalar::f16; }

bool is_signed(Scalar scalar) { return !opencl_name(scalar).starts_with('u'); }

std::string_view opencl_name(Scalar scalar) {
  return scalar_facts.at(static_cast<int>(scalar)).name;
}

std::size_t ElementType::lanes() const {
  std::size_t total = 0;
  for (const Member& member : members) total += member.lanes;
  return total;
}

ElementType vector_type(Scalar scalar, std::size_t lanes) {
  const std::size_t size = size_of(scalar) * (lanes == 3 ? 4 : lanes);
  std::string name(opencl_name(scalar));
  if (lanes > 1) name += std::to_string(lanes);
  return {name, size, size, {{"", scalar, lanes, 0}}};
}

std::optional<ElementType> builtin_type(std::string_view name) {
  std::string spelling(name == "unsigned" ? "uint" : name);
  if (spelling.starts_with("unsigned ")) spelling.replace(0, 9, "u");
  if (spelling.starts_with("signed ")) spelling.erase(0, 7);
  for (std::size_t index = 0; index < scalar_facts.size(); ++index) {
    if (!spelling.starts_with(scalar_facts.at(index).name)) continue;
    for (const std::size_t lanes : {1, 2, 3, 4, 8, 16}) {
      ElementType type = vector_type(static_cast<Scalar>(index), lanes);
      if (type.name == spelling) return type;
    }
  }
  return std::nullopt;
}

}  // namespace clstudy
