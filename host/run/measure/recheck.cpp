#include "run/measure/recheck.hpp"

#include <algorithm>
#include <set>

#include "run/measure/inspection.hpp"
#include "run/measure/schedule.hpp"

namespace clstudy::measure {
namespace {

void run_slices(Stopwatch& stopwatch, const Exercise& exercise, std::size_t slices) {
  const double seconds = exercise.run_seconds * static_cast<double>(exercise.runs);
  for (std::size_t i = 0; i < slices; ++i) stopwatch.time(*exercise.script, exercise.runs, seconds);
}

// The buffers are shared, so the culprit is found by running each variant alone as often again.
void blame_for_damage(Bench& bench, Stopwatch& stopwatch, const std::vector<Exercise>& exercises,
                      std::vector<Verification>& verifications) {
  std::vector<std::vector<Symptom>> suspicions(exercises.size());
  std::set<Slot> intact;
  bool damaged = false;
  for (std::size_t i = 0; i < exercises.size(); ++i) {
    const std::vector<Slot>& slots = exercises[i].script->slots();
    if (std::ranges::all_of(slots, [&](Slot slot) { return intact.contains(slot); })) continue;
    suspicions[i] = find_damage(bench, *exercises[i].script);
    if (suspicions[i].empty()) intact.insert(slots.begin(), slots.end());
    damaged = damaged || !suspicions[i].empty();
  }
  if (!damaged) return;
  bool found = false;
  for (std::size_t i = 0; i < exercises.size(); ++i) {
    bench.arena.reset(exercises[i].script->slots(), data::Poison::first);
    run_slices(stopwatch, exercises[i], exercises[i].slices);
    bench.observer.enter(Phase::checking, &exercises[i].script->variant());
    record_damage(verifications[i], find_damage(bench, *exercises[i].script));
    found = found || verifications[i].harmful;
  }
  for (std::size_t i = 0; i < exercises.size() && !found; ++i) {
    for (Symptom& suspicion : suspicions[i]) {
      suspicion.message = "this variant, or another that shares its data, " + suspicion.message;
    }
    record_damage(verifications[i], suspicions[i]);
  }
}

}  // namespace

std::vector<Verification> recheck(Bench& bench, Stopwatch& stopwatch,
                                  const std::vector<Exercise>& exercises) {
  std::vector<Verification> verifications(exercises.size());
  for (std::size_t i = 0; i < exercises.size(); ++i) {
    verifications[i].result.name = exercises[i].script->variant().name;
  }
  bench.observer.enter(Phase::checking, nullptr);
  blame_for_damage(bench, stopwatch, exercises, verifications);

  for (std::size_t i = 0; i < exercises.size(); ++i) {
    const Exercise& exercise = exercises[i];
    if (verifications[i].harmful || exercise.targets->empty()) continue;
    Script& script = bench.checked_script(exercise.script->variant().name);
    if (!is_very_slow(exercise.run_seconds, bench.plan.measure)) run_slices(stopwatch, exercise, 1);
    bench.observer.enter(Phase::preparing, &exercise.script->variant());
    std::vector<Slot> renewed = script.slots();
    std::erase_if(renewed, [&](Slot slot) {
      return bench.arena.data(slot).role == Role::scratch && !bench.arena.data(slot).init;
    });
    bench.arena.reset(renewed, data::Poison::first);
    stopwatch.time(script, 1, exercise.run_seconds);
    bench.observer.enter(Phase::checking, &exercise.script->variant());
    record_checks(verifications[i],
                  check_outputs(bench, script, *exercise.targets, data::Poison::first));
  }
  return verifications;
}

}  // namespace clstudy::measure
