#include "run/study/instruments.hpp"

#include <algorithm>

#include "judge/comparison.hpp"

namespace clstudy::study {
namespace {

// Asking takes the driver's time, so it is rare while the variants are compared.
constexpr double clock_period = 0.1;
constexpr double energy_period = 2e-3;
// Of the case's window, so that the energy adds under a tenth to a run.
constexpr double solo_share = 0.09;
// The counter steps every 100 ms on some boards, and two steps are needed.
constexpr double least_solo_seconds = 0.25;
constexpr double most_solo_seconds = 2;
constexpr double least_solo_runs = 10;

}  // namespace

Instruments::Instruments(const Setting& setting, Observations& observed)
    : setting_(setting), observed_(observed) {
  const std::string library = sensors::nvml_library(setting.device.info);
  try {
    if (!library.empty())
      board_.emplace(library, setting.device.info.name, setting.device.info.uuid);
  } catch (const sensors::NoSensors& absence) {
    observed.omissions.push_back({"sensors", "", absence.what()});
  }
}

measure::Timing Instruments::time(worker::Worker& worker, const measure::TimeOrder& order) {
  if (!board_) return worker.time(order);
  measure::Timing timing;
  const auto readings = sensors::record([&] { return board_->read_clocks(); }, clock_period,
                                        [&] { timing = worker.time(order); });
  clocks_.insert(clocks_.end(), readings.begin(), readings.end());
  return timing;
}

std::string Instruments::measure_energy(worker::Worker& worker,
                                        const measure::TimedVariant& variant, double seconds) {
  ObservedVariant& measured = *observed_.find_variant(variant.name);
  if (judge::is_trailing(measured.samples)) return "it is far behind the best of its family";
  if (judge::typical_seconds(measured.samples) * least_solo_runs > seconds)
    return "one run is too long for the budget";
  const Samples& earlier = measured.samples.back();
  if (is_timed_run_by_run(setting_.plan) && !earlier.chained &&
      judge::measured_seconds({earlier}) < 0.8 * earlier.wall_seconds) {
    return "too much of the time goes to restoring data or flushing the cache";
  }
  // Any process but the first, which spends time on checking the timer.
  const measure::TimeOrder order{
      .process = 1,
      .clock = observed_.clock,
      .variants = {variant},
      .share = seconds,
      .timed_before = true,
      .chaining = earlier.chained ? measure::Chaining::yes : measure::Chaining::no};
  measure::Timing timing;
  double end = 0;
  const auto readings = sensors::record([&] { return board_->read_energy(); }, energy_period,
                                        [&] {
                                          timing = worker.time(order);
                                          end = steady_seconds();
                                        });
  if (timing.variants.empty()) return timing.timer_fault;
  const Samples& solo = timing.variants.front().samples;
  const auto watts = sensors::mean_watts(readings, end - solo.wall_seconds, end);
  if (!watts) return "the board's counter did not step twice in the time";
  const auto runs = static_cast<double>(solo.runs * solo.nanoseconds.size());
  measured.sensors->joules_per_run = *watts * solo.wall_seconds / runs;
  measured.sensors->energy_seconds = judge::measured_seconds({solo});
  return {};
}

void Instruments::conclude(worker::Worker* worker,
                           const std::vector<measure::TimedVariant>& variants) {
  if (!board_ || variants.empty()) return;
  for (const measure::TimedVariant& variant : variants) {
    observed_.find_variant(variant.name)->sensors = sensors::summarise_clocks(clocks_);
  }
  const auto skip = [&](const std::string& variant, const std::string& reason) {
    if (!reason.empty()) observed_.omissions.push_back({"energy", variant, reason});
  };
  const double seconds = std::min(solo_share * setting_.plan.measure.window, most_solo_seconds);
  if (!board_->read_energy().joules) return skip("", "the board has no energy counter");
  if (seconds < least_solo_seconds) return skip("", "the sensor needs a window of 3 s or more");
  if (worker == nullptr) return skip("", "the last worker failed");
  setting_.progress.stage("measuring energy", seconds * static_cast<double>(variants.size()));
  try {
    for (const measure::TimedVariant& variant : variants) {
      skip(variant.name, measure_energy(*worker, variant, seconds));
    }
  } catch (const worker::WorkerFailure& failure) {
    skip("", failure.what());
  }
}

}  // namespace clstudy::study
