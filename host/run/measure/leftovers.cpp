#include "run/measure/leftovers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "base/text.hpp"
#include "base/units.hpp"
#include "data/layout.hpp"
#include "run/measure/spool.hpp"

namespace clstudy::measure {
namespace {

// A run on leftovers counts as quicker below this share of a fresh one's time.
constexpr double quicker = 0.85;

// A sign test that stops early: it takes `hits` quicker runs before more than `misses` others.
// Where a third of all pairs seemed quicker by chance, either would err once in 10,000 times or
// less.
struct SignTest {
  std::size_t hits;
  int misses;
};
constexpr SignTest for_cheap_runs = {20, 3};
constexpr SignTest for_costly_runs = {11, 1};

// By the device's clock where it can be believed, since that leaves the launch's cost out.
double timed_run(Bench& bench, Script& script, bool by_device) {
  bench.arena.restore(script.slots());
  bench.device.finish();
  bench.observer.enter(Phase::running, &script.variant(), bench.plan.measure.timeout);
  const double start = bench.device.now();
  script.enqueue(1, by_device ? Script::Stamps::ends : Script::Stamps::none);
  const std::vector<Stamp> stamps = script.finish();
  const double wall = bench.device.now() - start;
  bench.observer.enter(Phase::preparing, &script.variant());
  if (stamps.empty() || stamps.back().end <= stamps.front().start) return wall;
  return std::min(wall, 1e-9 * static_cast<double>(stamps.back().end - stamps.front().start));
}

// Both states are read from files and uploaded, so that they leave the caches alike.
std::array<data::Reader, 2> keep_states(Bench& bench, Slot slot) {
  const Data& data = bench.arena.data(slot);
  const std::string path = bench.scratch + "/state";
  std::array states = {data::poison(data, data::Poison::first),
                       bench.arena.contents(bench.arena.memory(slot))};
  for (data::Reader& state : states) {
    std::filesystem::remove(path);
    state = spooled(data, state, path);
  }
  return states;
}

// The median times from fresh data and on leftovers, if the latter are clearly shorter.
std::optional<std::array<double, 2>> compare_states(Bench& bench, Script& script,
                                                    const std::vector<Slot>& slots, SignTest test) {
  std::vector<std::array<data::Reader, 2>> states;
  states.reserve(slots.size());
  for (const Slot slot : slots) states.push_back(keep_states(bench, slot));
  std::array<std::vector<double>, 2> times;
  for (std::size_t pair = 0, hits = 0; hits < test.hits; ++pair) {
    for (const std::size_t state : {pair % 2, 1 - pair % 2}) {
      for (std::size_t i = 0; i < slots.size(); ++i) {
        data::for_chunks(bench.arena.data(slots[i]), states[i][state],
                         [&](std::size_t first, std::span<const std::byte> bytes) {
                           bench.device.write(bench.arena.memory(slots[i]), first, bytes);
                         });
      }
      times[state].push_back(timed_run(bench, script, true));
    }
    if (times[1].back() < quicker * times[0].back()) {
      ++hits;
    } else if (--test.misses < 0) {
      return std::nullopt;
    }
  }
  for (std::vector<double>& list : times) std::ranges::sort(list);
  return std::array{times[0][times[0].size() / 2], times[1][times[1].size() / 2]};
}

}  // namespace

std::optional<Symptom> find_use_of_leftovers(Bench& bench, Script& script, double fresh_seconds) {
  constexpr double cheap_seconds = 1e-3;
  constexpr std::size_t cheap_bytes = 1 << 20;
  std::vector<Slot> slots;
  std::vector<std::string> names;
  std::size_t bytes = 0;
  for (const Slot slot : script.slots()) {
    const Data& data = bench.arena.data(slot);
    if (!data.is_poisoned()) continue;
    slots.push_back(slot);
    names.push_back("'" + data.name + "'");
    bytes += data.bytes();
  }
  if (slots.empty() || bench.device.info().emulated) return std::nullopt;
  // One long run is evidence enough that nothing is gained, and one short run is not.
  const bool cheap = fresh_seconds < cheap_seconds && bytes <= cheap_bytes;
  if (!cheap && timed_run(bench, script, false) >= quicker * fresh_seconds) return std::nullopt;
  bench.device.set_profiling(true);
  const auto times = compare_states(bench, script, slots, cheap ? for_cheap_runs : for_costly_runs);
  bench.device.set_profiling(false);
  if (!times) return std::nullopt;
  return Symptom{
      FindingCode::state_dependent, script.variant().name,
      fmt::format("a run takes {} from fresh data, and {} when it finds what the last "
                  "one left in {}",
                  format_seconds((*times)[0]), format_seconds((*times)[1]), join(names, " and "))};
}

}  // namespace clstudy::measure
