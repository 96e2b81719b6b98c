#include <gtest/gtest.h>

#include "library/study.hpp"

namespace clstudy::test {
namespace {

void expect_counted(int n, int distinct) {
  SCOPED_TRACE(std::to_string(n) + " values, " + std::to_string(distinct) + " distinct");
  const CheckedStudy study("histogram",
                           {"n=" + std::to_string(n), "distinct=" + std::to_string(distinct)});
  std::vector<double> counts(256);
  for (const std::uint64_t value : study.input<std::uint64_t>("values")) ++counts.at(value);
  study.expect_outputs("counts", counts);
}

TEST(HistogramStudy, EveryVariantIsExactAtAnySize) {
  for (const int n : {1, 255, 8209, 1'000'003}) expect_counted(n, 256);
}

TEST(HistogramStudy, NoIncrementIsLostWhenAllValuesAreEqual) { expect_counted(200'002, 1); }

}  // namespace
}  // namespace clstudy::test
