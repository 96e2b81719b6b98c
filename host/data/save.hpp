#pragma once

#include "data/contents.hpp"

namespace clstudy::data {

// These throw std::system_error when the file cannot be written.
void save_npy(const Data& data, const Reader& contents, const std::string& path);

// Whether the data is two-dimensional with one to four channels.
bool fits_png(const Data& data);
// Floats map [0, 1] to the full range.
void save_png(const Data& data, const Reader& contents, const std::string& path);

}  // namespace clstudy::data
