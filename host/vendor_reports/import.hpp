#pragma once

#include <string>

#include "base/error.hpp"
#include "model/fpga.hpp"

namespace clstudy::vendor_reports {

// Reads the compile report of one design, from one of its files or from a folder above them.
// Throws InputError, at `named_at` when given, if the report is missing, cut short or foreign, or
// if the folder holds several designs.
FpgaFigures import_report(const std::string& path, const Place& named_at = {});

}  // namespace clstudy::vendor_reports
