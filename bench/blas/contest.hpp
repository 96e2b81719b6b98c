#pragma once

// The library's tuned matrix multiply against another library's SGEMM, in interleaved rounds.

#include <CL/opencl.hpp>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace clstudy::blas {

struct Problem {
  std::size_t n = 0;
  std::vector<float> a;
  std::vector<float> b;
  cl::Device device;
  cl::Context context;
  cl::CommandQueue queue;
  cl::Buffer a_buffer;
  cl::Buffer b_buffer;
  cl::Buffer c_buffer;
};

struct Contender {
  std::string name;
  std::function<void(int runs)> run;                      // and waits for them
  std::function<void(std::span<float> c)> multiply_into;  // starting from c's values
};

// One that works on the problem's own queue and buffers.
Contender on_queue(const Problem& p, std::string name, const std::function<void()>& enqueue);

// Uses the first device of the platform whose name holds `platform`. Returns the exit status.
int run_contest(const char* size, const char* platform, Contender (*make_rival)(Problem&));

}  // namespace clstudy::blas
