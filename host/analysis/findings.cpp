#include "analysis/findings.hpp"

#include <algorithm>

#include "analysis/rules.hpp"
#include "model/finding_codes.hpp"

namespace clstudy::analysis {

void add_findings(CaseResult& result) {
  for (const auto rule : {find_weak_check, find_short_window, find_emulated_device}) rule(result);
  std::ranges::stable_sort(result.findings, {}, [](const Finding& finding) {
    return std::ranges::find(finding_codes(), finding.code);
  });
}

}  // namespace clstudy::analysis
