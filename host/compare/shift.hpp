#pragma once

// How far a time moved between two runs, in logarithms. A run's processes are its replicates.

#include "model/results.hpp"
#include "stats/interval.hpp"

namespace clstudy::compare {

// Each process's median log time.
std::vector<double> log_times(const VariantResult& variant);

// Each process's median log ratio to `anchor`, over the rounds in which both ran.
std::vector<double> log_ratios(const VariantResult& variant, const VariantResult& anchor);

// Welch's interval for `after` minus `before`. None unless each has two replicates.
std::optional<stats::Interval> shift_between(const std::vector<double>& before,
                                             const std::vector<double>& after, double alpha);

}  // namespace clstudy::compare
