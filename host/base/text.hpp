#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace clstudy {

std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);
bool contains(std::string_view text, std::string_view part);
bool lists(const std::vector<std::string>& names, std::string_view name);
std::vector<std::string> split(std::string_view text, char separator);
// Accepts LF and CRLF. A final newline does not start another line.
std::vector<std::string> split_lines(std::string_view text);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
// The number at the start of `text`, or 0 where there is none or it does not fit.
int leading_integer(std::string_view text);

// "1 element", "1,024 elements"
std::string count_of(std::size_t count, std::string_view noun);

// "; did you mean 'x'?" for the nearest of `known`, or nothing when none is near.
std::string suggestion(std::string_view typed, const std::vector<std::string>& known);

// One word for a POSIX shell, quoted only when it must be.
std::string shell_quote(std::string_view word);
std::string shell_command(const std::vector<std::string>& words);

// A user's name made safe as one component of a path. Distinct names stay distinct.
std::string file_name_for(std::string_view name);

}  // namespace clstudy
