#include <gtest/gtest.h>

#include <cmath>

#include "library/study.hpp"

namespace clstudy::test {
namespace {

// Doubles hold these sums exactly.
std::vector<double> wrapped_running_totals(std::vector<double> values) {
  for (std::size_t i = 1; i < values.size(); ++i) {
    values[i] = std::fmod(values[i - 1] + values[i], 0x1p32);
  }
  return values;
}

TEST(PrefixSumStudy, EveryVariantIsExactAtAnySize) {
  // The last has more blocks of 4,096 than a group has work-items.
  for (const int n : {1, 255, 4099, 1'100'009}) {
    SCOPED_TRACE(n);
    const CheckedStudy study("prefix-sum", {"n=" + std::to_string(n), "chunk=2001"});
    study.expect_outputs("sums", wrapped_running_totals(study.input("values")));
  }
}

}  // namespace
}  // namespace clstudy::test
