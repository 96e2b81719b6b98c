#include "run/measure/geometry.hpp"

#include <fmt/core.h>

#include "base/units.hpp"

namespace clstudy::measure {
namespace {

struct Misfit {
  Misuse misuse;
  std::string message;
};

std::optional<Misfit> apply_required_group(Dispatch& dispatch, const Range& required) {
  if (required.empty()) return {};
  if (dispatch.local.empty()) {
    dispatch.local = required;
    dispatch.local.resize(dispatch.global.size());
  }
  Range given = dispatch.local;
  given.resize(3, 1);
  if (given == required) return {};
  return Misfit{Misuse::group_size,
                fmt::format("the kernel requires groups of {} (reqd_work_group_size, or a shader's "
                            "local_size), but the "
                            "launch gives {}; change `local`, or leave it out",
                            range_text(required), dispatch.geometry())};
}

// The kernel's own limit is not used: NVIDIA reports 256 for kernels that run well with 512.
// The runtime alone decides on a required size: ROCm reports 256, and grants 1,024 when required.
std::optional<Misfit> check_group(const Dispatch& dispatch, const Signature& signature,
                                  const DeviceInfo& device) {
  double items = 1;
  for (const std::size_t size : dispatch.local) items *= static_cast<double>(size);
  if (signature.required_group.empty() && items > static_cast<double>(device.max_group_size)) {
    return Misfit{Misuse::group_size,
                  fmt::format("a work-group of {} is given, but the device allows {} work-items; "
                              "use a smaller `local`",
                              range_text(dispatch.local), device.max_group_size)};
  }
  for (std::size_t axis = 0; axis < dispatch.local.size(); ++axis) {
    const std::size_t local = dispatch.local[axis];
    if (axis < device.max_item_sizes.size() && local > device.max_item_sizes[axis]) {
      return Misfit{
          Misuse::item_size,
          fmt::format("local size {} is given in dimension {}, where the device allows {}", local,
                      axis, device.max_item_sizes[axis])};
    }
    if (!signature.partial_groups && dispatch.global.at(axis) % local != 0) {
      return Misfit{Misuse::group_size,
                    fmt::format("global size {0} is not a multiple of local size {1}; if the "
                                "kernel checks its bounds, write round_up({0}, {1})",
                                dispatch.global[axis], local)};
    }
  }
  return {};
}

std::optional<Misfit> check_local_memory(const Dispatch& dispatch, const Signature& signature,
                                         const DeviceInfo& device) {
  auto bytes = static_cast<double>(signature.local_bytes);
  for (const KernelArgument& argument : dispatch.args) {
    bytes += static_cast<double>(argument.local_bytes);
  }
  const auto room = static_cast<double>(device.local_memory);
  // NVIDIA's count is too high by the alignment of the kernel's arrays, which can be a long16's.
  const double overcount = device.runtime == Runtime::nvidia ? 128 : 0;
  // A binary brings its own local memory.
  if (bytes <= room + overcount || !device.compiler) return {};
  return Misfit{
      Misuse::local_memory,
      fmt::format(
          "the kernel needs {} of local memory, but the device has {}; use a smaller tile or group",
          format_bytes_beside(bytes, room), format_bytes_beside(room, bytes))};
}

}  // namespace

void settle_geometry(Dispatch& dispatch, const Device& device, const Place& place) {
  const Signature& signature = device.signature(dispatch.kernel);
  std::optional<Misfit> misfit = apply_required_group(dispatch, signature.required_group);
  if (!misfit) misfit = check_group(dispatch, signature, device.info());
  if (!misfit) misfit = check_local_memory(dispatch, signature, device.info());
  if (misfit) throw InputError(place, device.error_prefix(misfit->misuse) + misfit->message);
}

}  // namespace clstudy::measure
