#include "study/setting.hpp"

namespace clstudy::study {

std::unique_ptr<worker::Worker> Setting::start_worker(Environment changes) const {
  changes.insert(device.environment.begin(), device.environment.end());
  auto started = std::make_unique<worker::Worker>(changes, [this] { progress.tick(); });
  started->open({device.ordinal, plan, scratch.path()});
  return started;
}

std::unique_ptr<worker::Worker> Setting::start_verifier() const {
  // NVIDIA's compiler reports registers and spills only for code that is not in its cache, and a
  // twin of an earlier variant would be.
  return start_worker({{"CUDA_CACHE_DISABLE", "1"}});
}

}  // namespace clstudy::study
