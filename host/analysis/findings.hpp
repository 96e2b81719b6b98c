#pragma once

#include "model/results.hpp"

namespace clstudy::analysis {

// Applies every rule that needs only the case's result, and ranks all of its findings.
void add_findings(CaseResult& result);

}  // namespace clstudy::analysis
