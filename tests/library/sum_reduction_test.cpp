#include <gtest/gtest.h>

#include <numeric>

#include "library/study.hpp"

namespace clstudy::test {
namespace {

void expect_exact_sum(const CheckedStudy& study, std::size_t n) {
  const std::vector<double> values = study.input("values");
  ASSERT_EQ(values.size(), n);
  study.expect_outputs("sum", {std::accumulate(values.begin(), values.end(), 0.0)});
}

TEST(SumReductionStudy, EveryVariantIsExactAtAnySize) {
  for (const int n : {1, 255, 8209, 1'000'003}) {
    SCOPED_TRACE(n);
    expect_exact_sum(CheckedStudy("sum-reduction", {"n=" + std::to_string(n)}), n);
  }
}

TEST(SumReductionStudy, TunedVariantsAreExactAndTheYardstickCopies) {
  const CheckedStudy study("sum-reduction-tuned", {"n=100003", "chunk=999"});
  expect_exact_sum(study, 100'003);
  study.expect_outputs("copied", study.input("values"));
}

}  // namespace
}  // namespace clstudy::test
