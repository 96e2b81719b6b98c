#pragma once

#include <string>
#include <vector>

namespace clstudy {

// Every finding's code, the gravest first.
inline const std::vector<std::string>& finding_codes() {
  static const std::vector<std::string> codes = {
      "out-of-bounds",      "input-modified",     "output-unwritten",
      "reference-failed",   "nondeterministic",   "data-race",
      "barrier-divergence", "uninitialised-read", "timer-mismatch",
      "emulated-device",    "beyond-peak",        "dead-code",
      "redundant-work",     "weak-check",         "identical-code",
      "precision-loss",     "sync-bound",         "launch-bound",
      "work-mismatch",      "short-window",       "drift",
      "heavy-tail",         "noisy-machine",      "register-spill",
      "ignored-hint",       "cache-resident",     "unreadable-output"};
  return codes;
}

}  // namespace clstudy
