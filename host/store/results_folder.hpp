#pragma once

#include <string>

#include "model/results.hpp"

namespace clstudy::store {

// Reads `folder`/results.json, or the file itself. Throws InputError for a missing or damaged file
// and for a newer format, and changes nothing.
Results load_results(const std::string& path);

// A hash of all that decides a case's result: the plan without its paths and prose, the hashes of
// its files, the device and driver, and how it is run (`mode`, such as "run" or "check deep").
std::string case_key(const Case& plan, const DeviceInfo& device, const std::string& mode);

// What to do with results that the folder already holds.
enum class Existing { refuse, resume, overwrite };

// The output folder of a run, locked against other runs.
class ResultsFolder {
 public:
  // Creates the folder and proves that it can be written. Throws InputError otherwise, and when it
  // is in use or holds results that `existing` does not allow. Nothing is replaced before `add`.
  ResultsFolder(const std::string& folder, Existing existing);

  bool has(const std::string& key) const;
  // The case survives SIGKILL once this returns. It replaces an earlier result of the same
  // experiment, parameters and device. Throws std::system_error when the disk is full.
  void add(CaseResult result);
  // Leaves every case in results.json.
  void finish(bool complete);

  const Results& results() const;
};

}  // namespace clstudy::store
