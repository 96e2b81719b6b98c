#pragma once

#include <memory>

#include "base/files.hpp"
#include "study/study.hpp"

namespace clstudy::study {

// What the stages of one case share.
struct Setting {
  const Case& plan;
  const worker::DeviceAddress& device;
  const Options& options;
  Progress& progress;
  ScratchFolder scratch;

  // A fresh process with the case open. Throws worker::WorkerFailure.
  std::unique_ptr<worker::Worker> start_worker(Environment changes = {}) const;
  // The same, for the worker whose build logs are kept.
  std::unique_ptr<worker::Worker> start_verifier() const;
};

}  // namespace clstudy::study
