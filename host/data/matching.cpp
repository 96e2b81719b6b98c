#include "data/matching.hpp"

#include <fmt/core.h>

#include <map>
#include <numeric>

#include "base/text.hpp"

namespace clstudy::data {
namespace {

// "corners[2].x" is "corners.x", because a file may hold all the corners in one field.
std::string without_indices(std::string_view name) {
  std::string plain;
  bool inside = false;
  for (const char c : name) {
    inside |= c == '[';
    if (!inside) plain += c;
    inside &= c != ']';
  }
  return plain;
}

using ScalarsByName = std::map<std::string, std::vector<std::size_t>>;

// With `parents`, "a.x" also counts for "a", since PyOpenCL stores a vector as a struct.
ScalarsByName scalars_by_name(const ElementType& type, bool parents) {
  ScalarsByName scalars;
  std::size_t next = 0;
  for (const Member& member : type.members) {
    const std::string name = without_indices(member.name);
    const std::size_t dot = name.rfind('.');
    for (std::size_t lane = 0; lane < member.lanes; ++lane, ++next) {
      scalars[name].push_back(next);
      if (parents && dot != name.npos) scalars[name.substr(0, dot)].push_back(next);
    }
  }
  return scalars;
}

std::vector<std::size_t> picks_by_name(const InputFile& file, const ElementType& item,
                                       const ElementType& type) {
  ScalarsByName offered = scalars_by_name(item, true);
  const ScalarsByName needed = scalars_by_name(type, false);
  std::vector<std::size_t> picks(type.lanes());
  for (const Member& member : type.members) {
    const std::string name = without_indices(member.name);
    const std::vector<std::size_t>& to = needed.at(name);
    const std::vector<std::size_t>& from = offered[name];
    if (from.empty()) {
      std::vector<std::string> fields(item.members.size());
      std::ranges::transform(item.members, fields.begin(), &Member::name);
      file.refuse(fmt::format("has no field '{}', which {} needs; rename one of: {}", name,
                              type.name, join(fields, ", ").substr(0, 200)));
    }
    const bool padded = member.lanes == 3 && from.size() * 3 == to.size() * 4;
    if (from.size() != to.size() && !padded) {
      file.refuse(fmt::format("has {} in the field '{}', where {} has {}; change one of them",
                              count_of(from.size(), "number"), name, type.name, to.size()));
    }
    for (std::size_t i = 0; i < to.size(); ++i) picks[to[i]] = from[padded ? i + i / 3 : i];
  }
  return picks;
}

}  // namespace

Matching match(const InputFile& file, const Array& array, const ElementType& type) {
  const std::size_t lanes = type.lanes();
  std::vector<std::size_t> shape = array.shape;
  if (item_count(shape) == 0) file.refuse("holds no numbers; write it again");
  Matching matching{.stride = lanes, .picks = std::vector<std::size_t>(lanes)};
  std::iota(matching.picks.begin(), matching.picks.end(), 0);
  if (array.item.is_struct() && type.is_struct()) {
    matching.stride = array.item.lanes();
    matching.picks = picks_by_name(file, array.item, type);
  } else {
    if (array.item.lanes() > 1) shape.push_back(array.item.lanes());
    const std::size_t last = shape.empty() ? 1 : shape.back();
    const bool padded = lanes == 3 && last == 4 && shape.size() > 1 && !type.is_struct();
    if (lanes > 1 && (last == lanes || padded)) {
      matching.stride = last;
      shape.pop_back();
    } else if (shape.size() == 1 && last % lanes == 0) {
      shape[0] /= lanes;
    } else if (lanes > 1 || (array.item.is_struct() && array.item.lanes() > 1)) {
      file.refuse(
          fmt::format("holds {} numbers, which do not make elements of {}; give it a last "
                      "dimension of {}, or change the type",
                      shape.empty() ? "1" : shape_text(shape), type.name, lanes));
    }
  }
  matching.shape.assign(shape.rbegin(), shape.rend());
  if (shape.empty()) matching.shape = {1};
  return matching;
}

}  // namespace clstudy::data
