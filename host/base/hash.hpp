#pragma once

#include <string>
#include <string_view>

namespace clstudy {

// SHA-1 in hexadecimal, as `sha1sum` prints it. It identifies content and guards nothing.
std::string content_hash(std::string_view bytes);

// The same for a file of any size. Throws InputError when it cannot be read.
std::string file_hash(const std::string& path);

}  // namespace clstudy
