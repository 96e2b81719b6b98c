// CUDA twins of kernels/ndrange/complex_multiply.cl and complex_multiply_tuned.cl.
//
// Usage: complex_multiply N SECONDS, for an even N. Checks each kernel, times it in slices for
// SECONDS, and prints its name and the median time of one launch.

#include <algorithm>
#include <complex>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <random>
#include <vector>

namespace {

constexpr unsigned block = 256;
constexpr float scale = 0.5f;
constexpr int launches_per_slice = 4;

using Complex = std::complex<float>;

__device__ float2 product(float2 s, float2 p, float factor) {
  return {factor * (s.x * p.x + s.y * p.y), factor * (s.y * p.x - s.x * p.y)};
}

__global__ void plain(float2* __restrict__ result, const float2* __restrict__ scene,
                      const float2* __restrict__ pattern, unsigned n, float factor) {
  const unsigned i = blockIdx.x * block + threadIdx.x;
  if (i < n) result[i] = product(scene[i], pattern[i], factor);
}

__global__ void vector(float4* __restrict__ result, const float4* __restrict__ scene,
                       const float4* __restrict__ pattern, unsigned pairs, float factor) {
  const unsigned i = blockIdx.x * block + threadIdx.x;
  if (i >= pairs) return;
  const float4 s = scene[i], p = pattern[i];
  const float2 low = product({s.x, s.y}, {p.x, p.y}, factor);
  const float2 high = product({s.z, s.w}, {p.z, p.w}, factor);
  result[i] = {low.x, low.y, high.x, high.y};
}

void require(bool holds, const char* problem) {
  if (holds) return;
  std::fprintf(stderr, "%s\n", problem);
  std::exit(1);
}

void check(cudaError_t status) { require(status == cudaSuccess, cudaGetErrorString(status)); }

// The same numbers on the host and on the device.
struct Array {
  std::vector<Complex> host;
  float2* device = nullptr;

  Array(unsigned n, unsigned seed) : host(n) {
    std::minstd_rand random(seed);
    std::uniform_real_distribution<float> uniform(-1, 1);
    for (Complex& z : host) z = {uniform(random), uniform(random)};
    check(cudaMalloc(&device, bytes()));
    check(cudaMemcpy(device, host.data(), bytes(), cudaMemcpyHostToDevice));
  }

  size_t bytes() const { return host.size() * sizeof(Complex); }
  float4* pairs() const { return reinterpret_cast<float4*>(device); }
};

double median_seconds(const std::function<void()>& launch, double window) {
  cudaEvent_t start, end;
  check(cudaEventCreate(&start));
  check(cudaEventCreate(&end));
  std::vector<double> slices;
  for (double measured = 0; measured < window; measured += slices.back()) {
    launch();  // keeps the device busy while the slice is queued
    check(cudaEventRecord(start));
    for (int i = 0; i < launches_per_slice; ++i) launch();
    check(cudaEventRecord(end));
    check(cudaEventSynchronize(end));
    float milliseconds = 0;
    check(cudaEventElapsedTime(&milliseconds, start, end));
    slices.push_back(milliseconds * 1e-3);
  }
  std::sort(slices.begin(), slices.end());
  return slices[slices.size() / 2] / launches_per_slice;
}

}  // namespace

int main(int count, char** words) {
  const long n = count == 3 ? std::atol(words[1]) : 0;
  const double window = count == 3 ? std::atof(words[2]) : 0;
  require(n > 0 && n < 1L << 31 && n % 2 == 0 && window > 0,
          "usage: complex_multiply N SECONDS, for an even N below 2^31");
  Array scene(n, 1), pattern(n, 2), result(n, 3);

  const auto study = [&](const char* name, const std::function<void()>& launch) {
    check(cudaMemset(result.device, 0xff, result.bytes()));
    const double seconds = median_seconds(launch, window);
    check(cudaGetLastError());
    check(cudaMemcpy(result.host.data(), result.device, result.bytes(), cudaMemcpyDeviceToHost));
    for (long i = 0; i < n; ++i) {
      const Complex right = scale * scene.host[i] * std::conj(pattern.host[i]);
      require(std::norm(result.host[i] - right) < 1e-12f, "a kernel's result is wrong");
    }
    std::printf("%s %.9g\n", name, seconds);
  };
  study("plain", [&] {
    plain<<<(n + block - 1) / block, block>>>(result.device, scene.device, pattern.device, n,
                                              scale);
  });
  study("float4", [&] {
    vector<<<(n / 2 + block - 1) / block, block>>>(result.pairs(), scene.pairs(), pattern.pairs(),
                                                   n / 2, scale);
  });
}
