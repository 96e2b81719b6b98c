// Times generating and checking floats against copying them: bench_data [megabytes]

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>

#include "base/files.hpp"
#include "base/process.hpp"
#include "data/reference.hpp"

namespace clstudy::data {
namespace {

constexpr int rounds = 5;
constexpr double allowed_ratio = 10;

using Times = std::map<std::string, std::vector<double>>;

// Stands for a device's buffer, which is read a chunk at a time.
Reader download(const std::vector<float>& buffer) {
  return [&buffer](std::size_t first, std::span<std::byte> out) {
    std::memcpy(out.data(), &buffer[first], out.size());
  };
}

void upload(const Data& data, const Reader& contents, std::vector<float>& buffer) {
  std::vector<float> chunk(chunk_elements(data));
  for (std::size_t first = 0; first < data.count; first += chunk.size()) {
    const std::span part(chunk.data(), std::min(chunk.size(), data.count - first));
    contents(first, std::as_writable_bytes(part));
    std::ranges::copy(part, &buffer[first]);
  }
}

void run_round(const Data& data, std::vector<float>& values, std::vector<float>& copy,
               Times& times) {
  const auto timed = [&](const char* name, const auto& work) {
    const double start = steady_seconds();
    work();
    times[name].push_back(steady_seconds() - start);
  };
  const ScratchFolder folder;
  const std::string stem = folder.path() + "/reference";
  const auto check = [&](double ulp) {
    const OutputCheck found =
        Reference::open(data, stem).check(download(copy), Poison::first, {}, {});
    if (!found.passed || found.max_ulp_error != ulp) throw std::logic_error("the check is wrong");
  };
  timed("generate", [&] { upload(data, contents(data, {}, {}, 1), values); });
  timed("copy", [&] { std::memcpy(copy.data(), values.data(), data.bytes()); });
  timed("store the reference", [&] { Reference::from_run(data, download(values), stem); });
  timed("check, identical", [&] { check(0); });
  for (float& value : copy) value = std::nextafter(value, 2.0F);
  timed("check, all differ", [&] { check(1); });
  const double both = times["generate"].back() + times["check, all differ"].back();
  times["generate and check"].push_back(both);
  times["generate, store and check"].push_back(both + times["store the reference"].back());
}

double median(std::vector<double> numbers) {
  std::ranges::sort(numbers);
  return numbers[numbers.size() / 2];
}

int run(std::size_t megabytes) {
  const Data data{.name = "values",
                  .type = vector_type(Scalar::f32, 1),
                  .count = megabytes * 250'000,
                  .role = Role::output};
  std::vector<float> values(data.count);
  std::vector<float> copy(data.count);
  Times times;
  for (int round = 0; round < rounds; ++round) run_round(data, values, copy, times);
  const auto ratio = [&](const char* name) { return median(times[name]) / median(times["copy"]); };
  fmt::print("{} MB of floats, median of {} rounds\n", megabytes, rounds);
  for (const char* name :
       {"copy", "generate", "store the reference", "check, identical", "check, all differ",
        "generate and check", "generate, store and check"}) {
    fmt::print("{:<26} {:6.3f} s {:5.1f}×\n", name, median(times[name]), ratio(name));
  }
  return ratio("generate and check") <= allowed_ratio ? exit_ok : exit_failed;
}

}  // namespace
}  // namespace clstudy::data

int main(int argc, char** argv) {
  try {
    return clstudy::data::run(argc > 1 ? std::max(1L, std::stol(argv[1])) : 1000);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return clstudy::exit_failed;
  }
}
