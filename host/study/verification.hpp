#pragma once

#include "study/setting.hpp"

namespace clstudy::study {

// Verifies every variant into `result`, and returns those that can be timed.
std::vector<measure::TimedVariant> verify_variants(const Setting& setting, CaseResult& result);

// Adds a verification's findings, unless the result has them already.
void adopt_findings(CaseResult& result, const measure::Verification& verification);

}  // namespace clstudy::study
