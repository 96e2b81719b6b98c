#pragma once

// What results.json holds.

#include "model/case.hpp"
#include "model/ceilings.hpp"
#include "model/code.hpp"
#include "model/device_info.hpp"
#include "model/fpga.hpp"
#include "model/output_check.hpp"

namespace clstudy {

constexpr int results_format = 1;

// One variant's slices in one process. The lists run in step, in the order of measurement.
struct Samples {
  int process = 0;
  std::uint64_t runs = 1;  // in each slice
  std::vector<int> round;
  std::vector<int> position;              // within the round
  std::vector<std::int64_t> nanoseconds;  // of the whole slice
  double wall_seconds = 0;                // of all these slices, by the host's clock
  CLSTUDY_FIELDS(process, runs, round, position, nanoseconds, wall_seconds)

  double seconds_per_run(std::size_t slice) const {
    return static_cast<double>(nanoseconds[slice]) * 1e-9 / static_cast<double>(runs);
  }
};

struct VariantResult {
  std::string name;
  Status status = Status::verified;
  std::optional<double> seconds;  // of one run; a flawed variant can have it though it is wrong
  double measured_seconds = 0;
  std::string message;
  std::string reference;  // what it was checked against: "expected values", "variant 'swi'"
  std::vector<OutputCheck> checks;
  std::string build_log;
  std::uint64_t launches = 0;          // in one run
  std::optional<double> busy_seconds;  // of one run, the time spent inside kernels
  std::vector<KernelCode> code;
  std::string source_diff;  // against the baseline's source, where that is short
  std::optional<Attainment> attainment;
  std::optional<Sensors> sensors;
  std::optional<FpgaFigures> fpga;
  std::vector<Samples> samples;
  CLSTUDY_FIELDS(name, status, seconds, measured_seconds, message, reference, checks, build_log,
                 launches, busy_seconds, code, source_diff, attainment, sensors, fpga, samples)
};

struct Comparison {
  std::string variant;
  std::string baseline;
  double ratio = 1;                       // the variant's time over the baseline's
  std::vector<double> interval = {1, 1};  // low and high
  Verdict verdict = Verdict::inconclusive;
  double total_ratio = 1;  // the same ratio from total times, which a few slow runs can move
  std::optional<double> settling_window;  // if inconclusive, the seconds that would likely decide
  std::string note;                       // why a verdict was withheld
  CLSTUDY_FIELDS(variant, baseline, ratio, interval, verdict, total_ratio, settling_window, note)

  void withhold(std::string reason);
};

// The fastest member of a family, measured again because the best of many noisy times is biased.
struct FamilyBest {
  std::string family;
  std::string variant;
  double seconds = 0;
  std::optional<Comparison> comparison;  // none when it is the baseline itself
  std::vector<Samples> samples;
  std::vector<Samples> baseline_samples;
  CLSTUDY_FIELDS(family, variant, seconds, comparison, samples, baseline_samples)
};

struct Finding {
  std::string code;
  std::string variant;  // empty when it is about the whole case
  std::string message;  // the symptom, with its numbers
  std::string cause;
  std::string advice;
  CLSTUDY_FIELDS(code, variant, message, cause, advice)
};

// A check that could not be made, and so has not passed.
struct NotChecked {
  std::string code;
  std::string variant;
  std::string reason;
  CLSTUDY_FIELDS(code, variant, reason)
};

// The invocation that measured a case. Merged or resumed results hold several.
struct RunInfo {
  std::string clstudy;  // its version
  std::string command;  // a shell command that repeats it
  std::string started;  // ISO 8601, UTC
  HostInfo host;
  CLSTUDY_FIELDS(clstudy, command, started, host)
};

struct CaseResult {
  std::string experiment;
  DeviceInfo device;
  Params params;
  std::string key;     // a hash of everything that decides the result
  bool timed = false;  // false after `check`
  Clock clock = Clock::device;
  std::vector<VariantResult> variants;
  // Against the baseline, or against the first measured variant when the baseline failed.
  std::vector<Comparison> comparisons;
  // The one that answers the question: the fastest NDRange variant against the fastest SWI where
  // both styles were measured, and otherwise the fastest other variant against the baseline.
  std::optional<Comparison> headline;
  std::vector<FamilyBest> families;
  std::vector<Finding> findings;  // the gravest first
  std::vector<NotChecked> not_checked;
  std::vector<std::string> misses;  // failures and missed expectations; any makes the run exit 1
  std::optional<Ceilings> ceilings;
  std::optional<double> other_load;      // cores that other processes kept busy
  std::vector<std::string> fpga_answer;  // sentences that weigh the variants' FPGA figures
  double elapsed_seconds = 0;
  RunInfo run;
  Case plan;
  CLSTUDY_FIELDS(experiment, device, params, key, timed, clock, variants, comparisons, headline,
                 families, findings, not_checked, misses, ceilings, other_load, fpga_answer,
                 elapsed_seconds, run, plan)

  // Null when there is none.
  const VariantResult* find_variant(std::string_view name) const;
  VariantResult* find_variant(std::string_view name);
  const Comparison* find_comparison(std::string_view variant) const;
  // Those with the baseline, the headline, and the families'.
  std::vector<Comparison*> all_comparisons();
  bool has_finding(std::string_view code, std::string_view variant) const;
};

struct Results {
  int format = results_format;
  bool complete = true;  // false while cases of the run are missing
  std::string shard;     // "I/N" when these are one shard's cases
  std::vector<CaseResult> cases;
  CLSTUDY_FIELDS(format, complete, shard, cases)
};

}  // namespace clstudy
