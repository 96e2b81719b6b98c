#include "opencl/build_failure.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "base/text.hpp"
#include "fpga/fpga.hpp"

namespace clstudy::opencl {
namespace {

constexpr std::size_t quoted_error_lines = 8;

std::vector<std::string> error_lines(const std::string& log) {
  std::vector<std::string> lines = split_lines(log);
  std::vector<std::string> errors = lines;
  std::erase_if(errors,
                [](const std::string& line) { return !contains(lower_case(line), "error"); });
  return errors.empty() ? lines : errors;
}

bool mentions(const std::string& text, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return contains(text, word); });
}

// Only the first error counts, so that a missing feature does not hide an earlier mistake.
const char* missing_feature(const std::string& first_error, const DeviceInfo& device) {
  if (!device.fp64 && mentions(first_error, {"fp64", "'double"})) return "fp64 (double)";
  if (!device.fp16 && mentions(first_error, {"fp16", "'half", "'__private half"})) {
    return "fp16 (arithmetic on half)";
  }
  if (!device.images && mentions(first_error, {"image2d_t", "image3d_t", "_image", "sampler_t"})) {
    return "images";
  }
  if (mentions(first_error, {"cl_khr_3d_image_writes"})) return "writes to 3D images";
  return nullptr;
}

}  // namespace

void require_channels(const std::string& source, const DeviceInfo& device) {
  if (device.channels ||
      !mentions(source, {"_channel_intel", "_channel_nb_intel", "_channel_altera"})) {
    return;
  }
  throw measure::VariantError(Status::unsupported,
                              "the kernel uses channels, which the device does not have");
}

measure::VariantError build_failure(const Program& program, const std::string& source,
                                    const std::string& log, const std::string& error,
                                    const DeviceInfo& device) {
  require_channels(source, device);
  std::vector<std::string> errors = error_lines(log);
  if (const char* feature = missing_feature(errors.empty() ? "" : errors.front(), device)) {
    return {Status::unsupported,
            fmt::format("the kernel needs {}, which the device does not have", feature), log};
  }
  errors.resize(std::min(errors.size(), quoted_error_lines));
  errors.insert(errors.begin(), fmt::format("{} does not build: {}", program.source, error));
  return {Status::build_failed, join(errors, "\n"), log};
}

measure::VariantError missing_binary(const Program& program, const DeviceInfo& device) {
  const std::string stem = std::filesystem::path(program.source).replace_extension();
  return {Status::build_failed,
          fmt::format("the device has no compiler. Compile the kernel, and name the result in the "
                      "variant's `binary:`\n{}",
                      join(fpga::compile_commands(program, stem, device), "\n"))};
}

}  // namespace clstudy::opencl
