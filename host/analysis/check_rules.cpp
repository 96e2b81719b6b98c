// Rules about how well the outputs were checked.

#include <fmt/core.h>

#include "analysis/rules.hpp"

namespace clstudy::analysis {

void find_weak_check(CaseResult& result) {
  for (const VariantResult& variant : result.variants) {
    for (const OutputCheck& check : variant.checks) {
      if (!check.accepts_zeros || !check.passed) continue;
      result.findings.push_back(
          {"weak-check", variant.name,
           fmt::format("an output of zeros would also pass for '{}' (tolerance: {})", check.data,
                       check.tolerance),
           "The tolerance is wider than the right values are large, or those values are all zero.",
           "Leave `atol` out, so that it scales with the data, or choose inputs that give larger "
           "results."});
    }
  }
}

}  // namespace clstudy::analysis
