// bench_cublas [SIZE]      the default is 4096. For a machine with one NVIDIA GPU.

#include <fmt/core.h>

#include <memory>
#include <stdexcept>

#include "backends/cuda/driver.hpp"
#include "contest.hpp"

namespace clstudy::blas {
namespace {

using cuda::Address;
using cuda::Handle;

struct Cublas {
  Library library{"CLSTUDY_CUBLAS",
                  {"libcublas.so", "libcublas.so.13", "libcublas.so.12"},
                  "install the CUDA toolkit"};
  void* find(const char* name) const { return library.symbol(name); }

  CLSTUDY_IMPORT(int, cublasCreate_v2, Handle*);
  CLSTUDY_IMPORT(int, cublasSgemm_v2, Handle, int, int, int, int, int, const float*, Address, int,
                 Address, int, const float*, Address, int);
};

void require_cublas_success(int status) {
  if (status != 0) throw std::runtime_error(fmt::format("cuBLAS failed with status {}", status));
}

Address device_copy(std::span<const float> values) {
  Address copy = 0;
  cuda::driver().cuMemAlloc_v2(&copy, values.size_bytes());
  cuda::driver().cuMemcpyHtoDAsync_v2(copy, values.data(), values.size_bytes(), nullptr);
  return copy;
}

// In its default mode, SGEMM uses no tensor cores.
Contender cublas_sgemm(Problem& p) {
  const cuda::Driver& driver = cuda::driver();
  cuda::check(driver.cuInit(0), "cuInit");
  Handle context = nullptr;
  driver.cuDevicePrimaryCtxRetain(&context, 0);
  driver.cuCtxSetCurrent(context);
  const auto cublas = std::make_shared<Cublas>();
  Handle handle = nullptr;
  require_cublas_success(cublas->cublasCreate_v2(&handle));

  const Address a = device_copy(p.a);
  const Address b = device_copy(p.b);
  const Address c = device_copy(p.a);
  const auto run = [=, &driver, n = static_cast<int>(p.n)](int runs) {
    const float one = 1;
    const float zero = 0;
    for (int i = 0; i < runs; ++i) {
      // Its matrices go column by column, and the transpose of a * b is that of b times that of a.
      require_cublas_success(
          cublas->cublasSgemm_v2(handle, 0, 0, n, n, n, &one, b, n, a, n, &zero, c, n));
    }
    driver.cuStreamSynchronize(nullptr);
  };
  const auto multiply_into = [=, &driver](std::span<float> values) {
    driver.cuMemcpyHtoDAsync_v2(c, values.data(), values.size_bytes(), nullptr);
    run(1);
    driver.cuMemcpyDtoHAsync_v2(values.data(), c, values.size_bytes(), nullptr);
    driver.cuStreamSynchronize(nullptr);
  };
  return {"cuBLAS SGEMM", run, multiply_into};
}

}  // namespace
}  // namespace clstudy::blas

int main(int argc, char** argv) {
  return clstudy::blas::run_contest(argc > 1 ? argv[1] : "4096", "NVIDIA",
                                    clstudy::blas::cublas_sgemm);
}
