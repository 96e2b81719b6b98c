#include "base/version.hpp"

namespace clstudy {

std::string_view version() { return CLSTUDY_VERSION; }

}  // namespace clstudy
