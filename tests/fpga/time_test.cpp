#include <fmt/core.h>

#include "estimating.hpp"

namespace clstudy::fpga {
namespace {

constexpr double million = 1e6;

class Time : public Estimating {
 protected:
  // `launch` is the rest of a variant whose kernel `k` has these arguments. The clock is 200 MHz.
  VariantEstimate timed(const std::string& body, const std::string& launch = "global: 1",
                        const std::string& attributes = {}) {
    folder.write("k.cl", attributes +
                             " kernel void k(global float* restrict out, global float* restrict in,"
                             " global int* restrict index, int n) {\n" +
                             body + "\n}");
    plan_ = planned(R"(
params: {n: 1000000}
data:
  in: {type: float, count: 64 * n}
  index: {type: int, count: n}
  out: {type: float, count: 64 * n, role: output}
variants:
  v: {source: k.cl, args: [out, in, index, n], )" +
                    launch + "}");
    Board board = load_board("arria10");
    board.clock_mhz = {200, 200};
    return estimate_variant(plan_, plan_.variants.at(0), board);
  }

  static testing::Matcher<double> just_below(double exact) {
    return testing::AllOf(testing::Le(exact * (1 + 1e-9)), testing::Ge(0.98 * exact));
  }

 private:
  Case plan_;
};

TEST_F(Time, AStreamTakesACycleForEachElementInBothStyles) {
  for (const FpgaFigures& figures :
       {timed("for (int i = 0; i < n; ++i) out[i] = in[i];").figures,
        timed("int i = get_global_id(0); if (i < n) out[i] = in[i];", "global: n").figures}) {
    EXPECT_THAT(figures.least_seconds.value(), just_below(5e-3));
    EXPECT_EQ(figures.bottleneck, FpgaBottleneck::pipeline);
    EXPECT_GT(figures.most_seconds, 5e-3);
    EXPECT_LT(figures.most_seconds, 7e-3);
  }
}

TEST_F(Time, MemorySetsTheBoundOfAWideStream) {
  const FpgaFigures figures =
      timed("#pragma unroll 32\nfor (int i = 0; i < n; ++i) out[i] = in[i];").figures;
  EXPECT_THAT(figures.least_seconds.value(), just_below(8 * million / 34.128e9));
  EXPECT_EQ(figures.bottleneck, FpgaBottleneck::memory);
}

TEST_F(Time, BytesThatACacheCouldServeCountOnce) {
  const FpgaFigures figures = timed(R"(for (int i = 0; i < n; ++i) {
    float sum = 0;
    #pragma unroll
    for (int j = 0; j < 64; ++j) sum += in[i + j];
    out[i] = sum; })")
                                  .figures;
  EXPECT_THAT(figures.least_seconds.value(), just_below(5e-3));
}

TEST_F(Time, WorkItemsThatSkipAnAccessMoveNoBytes) {
  const FpgaFigures figures =
      timed("int i = get_global_id(0); if (i < n / 2) vstore16(vload16(i, in), i, out);",
            "global: n, local: 64",
            "__attribute__((reqd_work_group_size(64, 1, 1), num_simd_work_items(16)))")
          .figures;
  EXPECT_THAT(figures.least_seconds.value(), just_below(64 * million / 34.128e9));
}

TEST_F(Time, LanesAndComputeUnitsShareTheWorkItems) {
  const std::string body = "out[get_global_id(0)] = 1;";
  const std::string attributes = R"(__attribute__((reqd_work_group_size(64, 1, 1)))
    __attribute__((num_simd_work_items(2 + 2))) __attribute__((num_compute_units(2))))";
  EXPECT_DOUBLE_EQ(timed(body, "global: n", attributes).timing.cycles, million / 8);
  EXPECT_DOUBLE_EQ(timed(body, "global: 64", attributes).timing.cycles, 64.0 / 4);
}

TEST_F(Time, IterationsAreCountedFromTheArguments) {
  const std::vector<std::pair<std::string, double>> loops = {
      {"for (int i = n; i > 0; i -= 4) out[i] = 1;", million / 4},
      {"for (uint i = 0; i < min(n, 5000); ++i) out[i] = 1;", 5000},
      {"for (int i = 0; i < n; i += n / 1000) out[i] = 1;", 1000},
      {"for (int i = 0; i < n; ++i) for (int j = 0; j < i; ++j) out[j] = i;",
       million * million / 2},
      {"for (int i = 0; i < n; ++i) if (i < 10) for (int j = 0; j < n; ++j) out[j] = i;", 1e7},
      {"int i = 0; for (; i < n / 2; i += 2) out[i] = 1; for (; i < n; ++i) out[i] = 2;", 7.5e5},
      {"double s = 0; for (int i = 0; i < n; ++i) s += in[i]; *out = s;", 11 * million},
  };
  for (const auto& [body, cycles] : loops) {
    EXPECT_THAT(timed(body).timing.cycles, just_below(cycles)) << body;
  }
  EXPECT_THAT(timed("for (int i = get_global_id(0); i < n; i += get_global_size(0)) out[i] = 1;",
                    "global: 4096")
                  .timing.cycles,
              just_below(million));
}

TEST_F(Time, TripsThatDependOnTheWorkItemAreSummed) {
  const auto expect_cycles = [&](const std::string& body, const std::string& launch,
                                 double cycles) {
    const VariantEstimate estimate = timed("const uint id = get_global_id(0);" + body, launch);
    EXPECT_THAT(estimate.timing.cycles, just_below(cycles)) << body;
    EXPECT_LT(estimate.figures.most_seconds.value_or(unbounded), 5 * cycles / 200e6) << body;
  };
  expect_cycles("for (uint t = 0; t < 32 && t <= id; ++t) out[id] += t;", "global: n",
                32 * million);
  expect_cycles("for (uint i = 64 * id; i < min(64 * id + 64, (uint)n); ++i) out[i] = 1;",
                "global: 16384", million);
}

TEST_F(Time, RepeatsAddUpWithTheirIndex) {
  const std::string body = "for (int i = 0; i < n; ++i) out[i] = 1;";
  const auto repeated = [&](int count, const std::string& size) {
    return timed(body,
                 fmt::format("global: 1, steps: [{{repeat: {}, index: t, steps: [{{kernel: k, "
                             "args: [out, in, index, {}]}}]}}]",
                             count, size))
        .timing.cycles;
  };
  EXPECT_DOUBLE_EQ(repeated(1000, "n"), 1000 * million);
  EXPECT_DOUBLE_EQ(repeated(100, "t + 1"), 5050);
  EXPECT_THAT(repeated(20000, "20000 - t"), just_below(20000.0 * 20001 / 2));
}

TEST_F(Time, IsUnknownWhereItCannotBeKnown) {
  const std::vector<std::array<std::string, 3>> kernels = {
      {"for (int i = 0; i < index[0]; ++i) out[i] = 1;", "global: 1",
       "trip count of the loop at line 2"},
      {"out[get_global_id(0)] = 1; barrier(CLK_GLOBAL_MEM_FENCE);", "global: n", "barrier"},
      {"atomic_inc((global int*)out + get_global_id(0));", "global: n", "atomics"},
      {"for (int i = get_local_id(0); i < n; ++i) out[i] = 1;", "global: n", "trip count"},
  };
  for (const auto& [body, launch, reason] : kernels) {
    const FpgaFigures figures = timed(body, launch).figures;
    EXPECT_EQ(figures.least_seconds, std::nullopt) << body;
    EXPECT_EQ(figures.bottleneck, FpgaBottleneck::unknown);
    EXPECT_THAT(figures.notes, ElementsAre(HasSubstr(reason)));
  }
}

TEST_F(Time, IrregularAccessLeavesABoundButNoSlowEnd) {
  const FpgaFigures figures = timed("for (int i = 0; i < n; ++i) out[i] = in[index[i]];").figures;
  EXPECT_THAT(figures.least_seconds.value(), just_below(5e-3));
  EXPECT_EQ(figures.most_seconds, std::nullopt);
  EXPECT_EQ(figures.bottleneck, FpgaBottleneck::unknown);
}

}  // namespace
}  // namespace clstudy::fpga
