#pragma once

// What a device can do, and how close a variant comes.

#include "base/fields.hpp"

namespace clstudy {

// Measured by `clstudy calibrate`, or briefly by a run. Rates are per second.
struct Ceilings {
  std::string measured_at;
  double copy_bytes = 0;  // read plus written, beyond the cache
  double read_bytes = 0;
  double cache_size = 0;
  double cached_bytes = 0;  // the best rate inside the cache
  double fp32_flops = 0;
  double integer_ops = 0;
  double launch_seconds = 0;
  double timer_step_seconds = 0;
  double noise = 0;         // half the width of a kernel's interval against itself
  double loop_seconds = 0;  // of a launch from a host's loop, where `launch_seconds` was held
  bool brief = false;       // measured by a run, which leaves at 0 what it did not need
  CLSTUDY_FIELDS(measured_at, copy_bytes, read_bytes, cache_size, cached_bytes, fp32_flops,
                 integer_ops, launch_seconds, timer_step_seconds, noise, loop_seconds, brief)
};

CLSTUDY_ENUM(Limiter, memory, arithmetic, launching, other)

struct Attainment {
  Limiter limiter = Limiter::other;  // other: far from every ceiling
  std::optional<double> share;       // of the nearest ceiling
  std::string ceiling;               // which one that is: "copy bandwidth"
  CLSTUDY_SPARSE_FIELDS(limiter, share, ceiling)
};

// Sensor readings while a variant ran.
struct Sensors {
  std::optional<double> clock_mhz;
  std::optional<double> memory_clock_mhz;
  std::optional<double> joules_per_run;
  std::vector<std::string> throttling;
  std::optional<double> energy_seconds;  // for which it ran alone, to give `joules_per_run`
  CLSTUDY_SPARSE_FIELDS(clock_mhz, memory_clock_mhz, joules_per_run, throttling, energy_seconds)
};

}  // namespace clstudy
