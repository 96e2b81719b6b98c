#include "contest.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "base/files.hpp"
#include "base/process.hpp"
#include "base/random.hpp"
#include "judge/stats/interval.hpp"
#include "judge/stats/summary.hpp"

namespace clstudy::blas {
namespace {

constexpr int rounds = 20;
constexpr int largest_size = 16384;

std::size_t parse_size(std::string_view text) {
  int size = 0;
  const auto parsed = std::from_chars(text.begin(), text.end(), size);
  if (parsed.ptr != text.end() || size < 1 || size > largest_size) {
    throw InputError(fmt::format("the size must be from 1 to {}, not '{}'", largest_size, text));
  }
  return size;
}

cl::Device find_device(const std::string& platform_name) {
  std::vector<cl::Platform> platforms;
  cl::Platform::get(&platforms);
  for (const cl::Platform& platform : platforms) {
    if (platform.getInfo<CL_PLATFORM_NAME>().find(platform_name) == std::string::npos) continue;
    std::vector<cl::Device> devices;
    platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
    if (!devices.empty()) return devices.front();
  }
  throw NoDeviceError("no platform with a device has '" + platform_name + "' in its name");
}

Problem make_problem(std::size_t n, const cl::Device& device) {
  Problem p{.n = n, .device = device, .context = cl::Context(device)};
  Random random(1);
  for (std::vector<float>* matrix : {&p.a, &p.b}) {
    matrix->resize(n * n);
    for (float& value : *matrix) value = static_cast<float>(2 * random.uniform() - 1);
  }
  p.queue = cl::CommandQueue(p.context, device);
  p.a_buffer = cl::Buffer(p.queue, p.a.begin(), p.a.end(), true);
  p.b_buffer = cl::Buffer(p.queue, p.b.begin(), p.b.end(), true);
  p.c_buffer = cl::Buffer(p.context, CL_MEM_READ_WRITE, n * n * sizeof(float));
  return p;
}

// Launched as in experiments/matrix-multiply-tuned.yaml.
Contender library_kernel(const Problem& p) {
  const bool gpu = (p.device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0;
  const std::string name = gpu ? "matrix_multiply_registers" : "matrix_multiply_panels";
  const std::string folder = CLSTUDY_SOURCE_DIR "/kernels/ndrange";
  const cl::Program program(p.context, read_file(folder + "/" + name + ".cl"));
  program.build(("-DWIDE=1 -I " + folder).c_str());

  constexpr int panel_rows = 256;
  cl::Kernel kernel(program, name.c_str());
  kernel.setArg(0, p.c_buffer);
  kernel.setArg(1, p.a_buffer);
  kernel.setArg(2, p.b_buffer);
  for (const cl_uint size : {3, 4, 5}) kernel.setArg(size, static_cast<cl_int>(p.n));
  if (!gpu) kernel.setArg(6, panel_rows);

  const auto parts = [&](std::size_t part) { return (p.n + part - 1) / part; };
  const cl::NDRange global =
      gpu ? cl::NDRange(256 * parts(256), parts(128)) : cl::NDRange(parts(32), parts(panel_rows));
  const cl::NDRange local(gpu ? 256 : 1, 1);
  return on_queue(p, name,
                  [=, &p] { p.queue.enqueueNDRangeKernel(kernel, cl::NullRange, global, local); });
}

// A GPU's first launch pays for turning to its API, so that one is not timed.
double seconds_for_one(const Contender& contender, int runs) {
  if (runs > 1) contender.run(1);
  const double start = steady_seconds();
  contender.run(runs);
  return (steady_seconds() - start) / runs;
}

// Checks one element in every row, and one in every column, against a sum in double precision.
// The tolerance is too tight for a product that tensor cores have rounded.
void verify(const Problem& p, const Contender& contender) {
  const std::size_t n = p.n;
  std::vector<float> c(n * n, 1e6F);
  contender.multiply_into(c);

  Random random(2);
  for (std::size_t sample = 0; sample < 2 * n; ++sample) {
    const std::size_t row = sample < n ? sample : random.below(n);
    const std::size_t column = sample < n ? random.below(n) : sample - n;
    double right = 0;
    for (std::size_t i = 0; i < n; ++i) right += double{p.a[row * n + i]} * p.b[i * n + column];
    if (std::abs(c[row * n + column] - right) <= 2e-7 * static_cast<double>(n)) continue;
    throw std::runtime_error(fmt::format("{} gives {} in row {}, column {}, not {}", contender.name,
                                         c[row * n + column], row, column, right));
  }
}

void compare(const Problem& problem, const std::array<Contender, 2>& contenders) {
  constexpr double slice_seconds = 0.03;
  for (const Contender& contender : contenders) verify(problem, contender);
  const int runs = std::max(1, static_cast<int>(slice_seconds / seconds_for_one(contenders[1], 1)));

  std::array<std::vector<double>, 2> seconds;
  std::vector<double> log_speedups;
  for (int round = 0; round < rounds; ++round) {
    for (const int turn : {round % 2, 1 - round % 2}) {
      seconds.at(turn).push_back(seconds_for_one(contenders.at(turn), runs));
    }
    log_speedups.push_back(std::log(seconds[1].back() / seconds[0].back()));
  }

  fmt::print("{0}, {1} by {1}, medians of {2} interleaved rounds\n",
             problem.device.getInfo<CL_DEVICE_NAME>(), problem.n, rounds);
  for (const int turn : {0, 1}) {
    const double median = stats::median(seconds.at(turn));
    fmt::print("{:<26}{:>10.3f} ms{:>10.1f} GFLOP/s\n", contenders.at(turn).name, 1e3 * median,
               2e-9 * std::pow(problem.n, 3) / median);
  }
  const stats::Interval speedup = stats::t_interval(log_speedups, 0.05);
  fmt::print("{:.3f} times the speed of {} (95% interval {:.3f} to {:.3f})\n",
             std::exp(speedup.centre), contenders[1].name, std::exp(speedup.low()),
             std::exp(speedup.high()));
}

}  // namespace

Contender on_queue(const Problem& p, std::string name, const std::function<void()>& enqueue) {
  const auto run = [&p, enqueue](int runs) {
    for (int i = 0; i < runs; ++i) enqueue();
    p.queue.finish();
  };
  const auto multiply_into = [&p, enqueue](std::span<float> c) {
    p.queue.enqueueWriteBuffer(p.c_buffer, CL_TRUE, 0, c.size_bytes(), c.data());
    enqueue();
    p.queue.enqueueReadBuffer(p.c_buffer, CL_TRUE, 0, c.size_bytes(), c.data());
  };
  return {std::move(name), run, multiply_into};
}

int run_contest(const char* size, const char* platform, Contender (*make_rival)(Problem&)) {
  try {
    Problem problem = make_problem(parse_size(size), find_device(platform));
    compare(problem, {library_kernel(problem), make_rival(problem)});
    return exit_ok;
  } catch (const cl::Error& error) {
    fmt::print(stderr, "error: {} failed with status {}\n", error.what(), error.err());
  } catch (const std::exception& error) {
    fmt::print(stderr, "error: {}\n", error.what());
  }
  return exit_failed;
}

}  // namespace clstudy::blas
