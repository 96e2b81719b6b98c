#include "compare/shift.hpp"

#include <cmath>
#include <map>

#include "stats/summary.hpp"

namespace clstudy::compare {
namespace {

// By process, then by round.
using LogSlices = std::map<int, std::map<int, double>>;

LogSlices log_slices(const VariantResult& variant) {
  LogSlices slices;
  for (const Samples& samples : variant.samples) {
    for (std::size_t i = 0; i < samples.nanoseconds.size(); ++i) {
      if (samples.nanoseconds[i] <= 0) continue;
      slices[samples.process][samples.round[i]] = std::log(samples.seconds_per_run(i));
    }
  }
  return slices;
}

double variance_of_mean(const std::vector<double>& values) {
  return std::pow(stats::standard_deviation(values), 2) / static_cast<double>(values.size());
}

}  // namespace

std::vector<double> log_times(const VariantResult& variant) {
  std::vector<double> medians;
  for (const auto& process : log_slices(variant)) {
    std::vector<double> times;
    for (const auto& slice : process.second) times.push_back(slice.second);
    medians.push_back(stats::median(times));
  }
  return medians;
}

std::vector<double> log_ratios(const VariantResult& variant, const VariantResult& anchor) {
  LogSlices anchor_slices = log_slices(anchor);
  std::vector<double> medians;
  for (const auto& [process, slices] : log_slices(variant)) {
    const std::map<int, double>& partners = anchor_slices[process];
    std::vector<double> ratios;
    for (const auto& [round, time] : slices) {
      if (partners.contains(round)) ratios.push_back(time - partners.at(round));
    }
    if (!ratios.empty()) medians.push_back(stats::median(ratios));
  }
  return medians;
}

std::optional<stats::Interval> shift_between(const std::vector<double>& before,
                                             const std::vector<double>& after, double alpha) {
  if (before.size() < 2 || after.size() < 2) return std::nullopt;
  const double centre = stats::mean(after) - stats::mean(before);
  const double variance = variance_of_mean(before) + variance_of_mean(after);
  if (variance == 0) return stats::Interval{centre, 0};
  const auto term = [&](const std::vector<double>& values) {
    return std::pow(variance_of_mean(values) / variance, 2) /
           static_cast<double>(values.size() - 1);
  };
  return stats::Interval{
      centre, stats::t_critical(alpha, 1 / (term(before) + term(after))) * std::sqrt(variance)};
}

}  // namespace clstudy::compare
