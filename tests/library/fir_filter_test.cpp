#include <gtest/gtest.h>

#include "library/study.hpp"

namespace clstudy::test {
namespace {

// Each sample adds its response to the outputs after it, where the kernels gather from before.
std::vector<double> convolved(const std::vector<double>& samples, const std::vector<double>& taps) {
  std::vector<double> result(samples.size() + taps.size());
  for (std::size_t i = 0; i < samples.size(); ++i) {
    for (std::size_t t = 0; t < taps.size(); ++t) result[i + t] += samples[i] * taps[t];
  }
  result.resize(samples.size());
  return result;
}

void expect_filtered(int n, int length) {
  SCOPED_TRACE(std::to_string(n) + " samples, " + std::to_string(length) + " taps");
  const CheckedStudy study("fir-filter",
                           {"n=" + std::to_string(n), "length=" + std::to_string(length)});
  study.expect_outputs("filtered", convolved(study.input("samples"), study.input("taps")), 5e-6);
}

TEST(FirFilterStudy, EveryVariantIsRightAtAnySize) {
  for (const int n : {1, 15, 1297, 200'000}) expect_filtered(n, 32);
}

TEST(FirFilterStudy, AFilterMayBeShorterThanAVector) { expect_filtered(1297, 3); }

}  // namespace
}  // namespace clstudy::test
