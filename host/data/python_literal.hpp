#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clstudy::data {

// As much of Python's syntax as the header of a .npy file uses.
struct PythonLiteral {
  std::string text;                  // of a string, a number or a name
  std::vector<PythonLiteral> items;  // of a list or tuple; a dictionary's keys and values in turn
  bool is_group = false;

  // A dictionary's value, or null.
  const PythonLiteral* find(std::string_view key) const;
};

// Nothing when `text` is malformed.
std::optional<PythonLiteral> parse_python_literal(std::string_view text);

}  // namespace clstudy::data
