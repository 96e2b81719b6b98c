#include "support/paths.hpp"

namespace clstudy::test {

std::string source_path(const std::string& relative) { return CLSTUDY_SOURCE_DIR "/" + relative; }

std::string build_path(const std::string& relative) { return CLSTUDY_BINARY_DIR "/" + relative; }

}  // namespace clstudy::test
