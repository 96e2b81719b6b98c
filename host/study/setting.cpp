#include "study/setting.hpp"

namespace clstudy::study {

std::unique_ptr<worker::Worker> Setting::start_worker() const {
  // NVIDIA's compiler reports registers and spills only for a program that is not in its cache.
  Environment environment = device.environment;
  environment["CUDA_CACHE_PATH"] = scratch.path() + "/nvidia-cache";
  auto started = std::make_unique<worker::Worker>(environment, [this] { progress.tick(); });
  started->open({device.ordinal, plan, scratch.path()});
  return started;
}

}  // namespace clstudy::study
