#pragma once

#include <string>

namespace clstudy::test {

// A path in the checkout, or in the build folder.
std::string source_path(const std::string& relative);
std::string build_path(const std::string& relative);

}  // namespace clstudy::test
