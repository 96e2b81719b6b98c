#include "study/setting.hpp"

namespace clstudy::study {

std::unique_ptr<worker::Worker> Setting::start_worker() const {
  auto started = std::make_unique<worker::Worker>(device.environment, [this] { progress.tick(); });
  started->open({device.ordinal, plan, scratch.path()});
  return started;
}

}  // namespace clstudy::study
