#include "stats/wander.hpp"

#include <algorithm>
#include <array>

#include "stats/summary.hpp"

namespace clstudy::stats {
namespace {

constexpr std::size_t part_count = 5;
constexpr std::size_t least_part_size = 3;
// Noise is itself estimated. Counted twice, it still left a false remainder on a loaded machine.
constexpr double noise_allowance = 3;

template <class PartOf>
double variance_of_medians(const std::vector<double>& values, PartOf part_of) {
  std::array<std::vector<double>, part_count> parts;
  for (std::size_t i = 0; i < values.size(); ++i) parts.at(part_of(i)).push_back(values[i]);
  std::array<double, part_count> medians{};
  std::ranges::transform(parts, medians.begin(), [](const auto& part) { return median(part); });
  return variance(medians);
}

}  // namespace

double wander_variance(std::span<const std::vector<double>> series) {
  std::vector<double> excesses;
  for (const std::vector<double>& values : series) {
    if (values.size() < part_count * least_part_size) continue;
    // Consecutive stretches differ by wander and noise; values dealt out in turn, by noise alone.
    const double stretches =
        variance_of_medians(values, [&](std::size_t i) { return i * part_count / values.size(); });
    const double dealt = variance_of_medians(values, [](std::size_t i) { return i % part_count; });
    excesses.push_back(stretches - noise_allowance * dealt);
  }
  if (excesses.empty()) return 0;
  // One disturbed stretch is no state of the machine, so the extremes are left out.
  std::ranges::sort(excesses);
  const std::size_t trimmed = excesses.size() > 2 ? 1 : 0;
  return std::max(0.0, mean(std::span(excesses).subspan(trimmed, excesses.size() - 2 * trimmed)));
}

}  // namespace clstudy::stats
