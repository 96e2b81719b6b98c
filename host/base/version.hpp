#pragma once

#include <string_view>

namespace clstudy {

std::string_view version();

}  // namespace clstudy
