#include <fmt/core.h>

#include <charconv>
#include <cmath>

#include "base/files.hpp"
#include "base/text.hpp"
#include "data/array.hpp"
#include "data/scalars.hpp"

namespace clstudy::data {
namespace {

constexpr std::size_t largest_text_file = std::size_t{256} << 20;

template <class T>
std::optional<Number> parse_as(std::string_view word) {
  T number{};
  const auto parsed = std::from_chars(word.data(), word.data() + word.size(), number);
  if (parsed.ec != std::errc() || parsed.ptr != word.data() + word.size()) return std::nullopt;
  return number;
}

std::optional<Number> parse_word(std::string_view word) {
  if (word.size() > 2 && word.front() == '"' && word.back() == '"') {
    word = word.substr(1, word.size() - 2);
  }
  if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
  if (const auto number =
          word.starts_with('-') ? parse_as<std::int64_t>(word) : parse_as<std::uint64_t>(word)) {
    return number;
  }
  if (const auto number = parse_as<double>(word)) return number;
  return word.ends_with('f') ? parse_as<double>(word.substr(0, word.size() - 1)) : std::nullopt;
}

// An empty cell gives an empty word. Beside semicolons a comma is a decimal mark, not a separator.
template <class Visit>
void for_words(std::string_view line, const Visit& visit) {
  const char separator = contains(line, ";") ? ';' : ',';
  while (!line.empty()) {
    std::size_t end = 0;
    while (end < line.size() && line[end] != separator && line[end] != ' ' && line[end] != '\t')
      ++end;
    visit(line.substr(0, end));
    line = trim(line.substr(end));
    if (line.starts_with(separator)) line = trim(line.substr(1));
  }
}

template <class Visit>
void for_numbers(const InputFile& file, std::string_view text, const Visit& visit) {
  bool first_row = true;
  for (std::size_t row = 1; !text.empty(); ++row) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    line = trim(line.substr(0, line.find('#')));
    if (line.empty()) continue;
    bool heading = std::exchange(first_row, false);
    if (heading) {
      for_words(line, [&](std::string_view word) {
        heading &= word.find_first_of("+-.0123456789") != 0 && !parse_word(word);
      });
    }
    if (heading) continue;
    for_words(line, [&](std::string_view word) {
      if (const std::optional<Number> number = parse_word(word)) return visit(*number);
      file.refuse(
          word.empty()
              ? fmt::format("has an empty cell on line {}; put a number there", row)
              : fmt::format("has '{}' on line {}, which is not a number; write numbers like "
                            "-1.5e3, with commas or spaces between them",
                            word.substr(0, 40), row));
    });
  }
}

}  // namespace

Array open_text(const SharedFile& file) {
  const std::string text = read_text_file(file->path(), file->place(), largest_text_file);
  // Doubles hold everything but the longest integers.
  std::size_t count = 0;
  Scalar scalar = Scalar::f64;
  for_numbers(*file, text, [&](Number number) {
    ++count;
    if (std::isnan(number) || static_cast<double>(number) == number || scalar == Scalar::u64)
      return;
    scalar = number > highest(Scalar::i64) ? Scalar::u64 : Scalar::i64;
  });
  constexpr std::size_t size = sizeof(double);
  Bytes bytes(count * size);
  std::size_t done = 0;
  for_numbers(*file, text, [&](Number number) {
    if (store_number(scalar, number, &bytes[size * done++]) == Fit::exact) return;
    file->refuse(
        fmt::format("mixes {} with integers above 2^53, and no one type holds both; use a "
                    ".npy file",
                    number_text(number)));
  });
  return {.shape = {count},
          .item = vector_type(scalar, 1),
          .read = stored(std::move(bytes), size),
          .exact = false};
}

}  // namespace clstudy::data
