#pragma once

#include "data/contents.hpp"

namespace clstudy::measure {

// Reads from the file at `path`, which is first filled from `source` unless it exists.
data::Reader spooled(const Data& data, const data::Reader& source, const std::string& path);

}  // namespace clstudy::measure
