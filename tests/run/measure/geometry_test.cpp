#include "run/measure/geometry.hpp"

#include <gmock/gmock.h>

#include "run/measure/fake_device.hpp"

namespace clstudy::measure {
namespace {

void settle_with_local_bytes(std::size_t bytes, Runtime runtime) {
  test::FakeDevice device;
  device.facts.runtime = runtime;
  device.facts.compiler = true;
  device.facts.local_memory = 49152;
  Dispatch dispatch{.args = {{.local_bytes = bytes}}, .global = {1}};
  settle_geometry(dispatch, device, {});
}

auto is_refused_with(const char* words) {
  return testing::ThrowsMessage<InputError>(testing::HasSubstr(words));
}

TEST(LocalMemory, AKernelThatFillsItLaunchesThoughNvidiaCountsMore) {
  EXPECT_NO_THROW(settle_with_local_bytes(49152 + 16, Runtime::nvidia));
  EXPECT_THAT([] { settle_with_local_bytes(49152 + 1024, Runtime::nvidia); },
              is_refused_with("needs 49.0 KiB of local memory, but the device has 48.0 KiB"));
}

TEST(LocalMemory, AFewBytesTooManyAreCountedExactly) {
  EXPECT_NO_THROW(settle_with_local_bytes(49152, Runtime::pocl));
  EXPECT_THAT([] { settle_with_local_bytes(49152 + 16, Runtime::pocl); },
              is_refused_with("needs 49,168 B of local memory, but the device has 49,152 B"));
}

}  // namespace
}  // namespace clstudy::measure
