#include "base/fields.hpp"

namespace clstudy {

std::vector<std::string> split_identifiers(std::string_view list, char separator) {
  std::vector<std::string> names(1);
  for (const char c : list) {
    if (c == ',') {
      names.emplace_back();
    } else if (c != ' ') {
      names.back() += c == '_' ? separator : c;
    }
  }
  return names;
}

}  // namespace clstudy
