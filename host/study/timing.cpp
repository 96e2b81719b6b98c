#include "study/timing.hpp"

#include <algorithm>

#include "analysis/comparison.hpp"
#include "analysis/verdicts.hpp"
#include "study/replicates.hpp"

namespace clstudy::study {
namespace {

std::vector<FamilyBest> family_leaders(const CaseResult& result) {
  std::vector<FamilyBest> leaders;
  for (const VariantResult* variant : analysis::contestants(result)) {
    const std::string& family = result.plan.find_variant(variant->name)->family;
    if (family.empty()) continue;
    const FamilyBest candidate{family, variant->name, *variant->seconds};
    const auto leader = std::ranges::find(leaders, family, &FamilyBest::family);
    if (leader == leaders.end()) {
      leaders.push_back(candidate);
    } else if (candidate.seconds < leader->seconds) {
      *leader = candidate;
    }
  }
  return leaders;
}

void confirm_families(const Setting& setting, std::vector<measure::TimedVariant> variants,
                      int first_process, CaseResult& result) {
  std::vector<FamilyBest> leaders = family_leaders(result);
  if (leaders.empty()) return;
  const std::string baseline = analysis::contestants(result).front()->name;
  std::erase_if(variants, [&](const measure::TimedVariant& variant) {
    return variant.name != baseline &&
           std::ranges::count(leaders, variant.name, &FamilyBest::variant) == 0;
  });
  Measure measure = setting.plan.measure;
  measure.extend = 0;
  Replicates fresh(setting, result, std::move(variants), first_process);
  fresh.extend_to(measure.processes, "confirming the best");
  for (FamilyBest& leader : leaders) {
    leader.samples = fresh.samples(leader.variant);
    if (leader.samples.empty()) continue;
    leader.seconds = analysis::typical_seconds(leader.samples);
    if (leader.variant != baseline) {
      leader.baseline_samples = fresh.samples(baseline);
      leader.comparison =
          analysis::compare({leader.variant, leader.samples}, {baseline, leader.baseline_samples},
                            measure, analysis::alpha_for(measure, leaders.size()));
    }
    result.families.push_back(leader);
  }
}

}  // namespace

void time_case(const Setting& setting, const std::vector<measure::TimedVariant>& variants,
               CaseResult& result) {
  const Measure& measure = setting.plan.measure;
  Replicates replicates(setting, result, variants, 0);
  for (int look = 0; look < analysis::planned_looks(measure); ++look) {
    replicates.extend_to(measure.processes << look, look == 0 ? "timing" : "extending");
    for (VariantResult& variant : result.variants) {
      variant.samples = replicates.samples(variant.name);
      if (variant.status == Status::verified) variant.status = Status::measured;
    }
    analysis::draw_verdicts(result);
    if (!analysis::is_inconclusive(result)) break;
  }
  confirm_families(setting, variants, replicates.next_process(), result);
  // A variant can fail while it is confirmed.
  analysis::draw_verdicts(result);
}

}  // namespace clstudy::study
