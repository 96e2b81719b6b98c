#pragma once

// One function for each finding. A rule reads the result, and adds findings or checks not made.

#include "model/results.hpp"

namespace clstudy::analysis {

void find_weak_check(CaseResult& result);
void find_short_window(CaseResult& result);
void find_emulated_device(CaseResult& result);

}  // namespace clstudy::analysis
