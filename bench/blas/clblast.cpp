// bench_clblast [SIZE [PART OF A PLATFORM'S NAME]]      the defaults are 1024 and PoCL

#include <clblast.h>
#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "contest.hpp"

namespace clstudy::blas {
namespace {

void require_success(clblast::StatusCode status) {
  if (status == clblast::StatusCode::kSuccess) return;
  throw std::runtime_error(fmt::format("CLBlast failed with status {}", static_cast<int>(status)));
}

// Its workspace is allocated once, so that only kernels are timed.
Contender clblast_sgemm(Problem& p) {
  constexpr auto layout = clblast::Layout::kRowMajor;
  constexpr auto plain = clblast::Transpose::kNo;
  const std::size_t n = p.n;
  std::size_t bytes = 0;
  require_success(clblast::GemmTempBufferSize<float>(layout, plain, plain, n, n, n, 0, n, 0, n, 0,
                                                     n, &p.queue(), bytes));
  const cl::Buffer workspace(p.context, CL_MEM_READ_WRITE, std::max<std::size_t>(bytes, 1));
  // NOLINTNEXTLINE(bugprone-exception-escape): copying a CLHPP handle can throw.
  return on_queue(p, "CLBlast SGEMM", [=, &p] {
    require_success(clblast::Gemm(layout, plain, plain, n, n, n, 1.0F, p.a_buffer(), 0, n,
                                  p.b_buffer(), 0, n, 0.0F, p.c_buffer(), 0, n, &p.queue(), nullptr,
                                  workspace()));
  });
}

}  // namespace
}  // namespace clstudy::blas

int main(int argc, char** argv) {
  return clstudy::blas::run_contest(argc > 1 ? argv[1] : "1024",
                                    argc > 2 ? argv[2] : "Portable Computing Language",
                                    clstudy::blas::clblast_sgemm);
}
