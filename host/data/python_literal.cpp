#include "data/python_literal.hpp"

#include <algorithm>

namespace clstudy::data {
namespace {

void skip_separators(std::string_view& rest) {
  rest.remove_prefix(std::min(rest.find_first_not_of(" \t\r\n,:"), rest.size()));
}

bool take_literal(std::string_view& rest, PythonLiteral& literal, int depth) {
  constexpr int deepest = 64;
  if (rest.empty() || depth > deepest) return false;
  const char opener = rest.front();
  if (const std::size_t kind = std::string_view("([{").find(opener); kind != rest.npos) {
    literal.is_group = true;
    rest.remove_prefix(1);
    for (skip_separators(rest); !rest.starts_with(")]}"[kind]); skip_separators(rest)) {
      if (!take_literal(rest, literal.items.emplace_back(), depth + 1)) return false;
    }
    rest.remove_prefix(1);
    return true;
  }
  const std::size_t quotes = opener == '\'' || opener == '"' ? 1 : 0;
  const std::size_t end = quotes != 0 ? rest.find(opener, 1) : rest.find_first_of(" \t\r\n,:)]}");
  if (end == 0 || end == rest.npos) return false;
  literal.text = rest.substr(quotes, end - quotes);
  rest.remove_prefix(end + quotes);
  return true;
}

}  // namespace

const PythonLiteral* PythonLiteral::find(std::string_view key) const {
  for (std::size_t i = 0; i + 1 < items.size(); i += 2) {
    if (items[i].text == key) return &items[i + 1];
  }
  return nullptr;
}

std::optional<PythonLiteral> parse_python_literal(std::string_view text) {
  PythonLiteral literal;
  skip_separators(text);
  if (!take_literal(text, literal, 0)) return std::nullopt;
  return literal;
}

}  // namespace clstudy::data
