#include <gtest/gtest.h>

#include <complex>

#include "library/study.hpp"

namespace clstudy::test {
namespace {

std::vector<double> correlation_product(const CheckedStudy& study, double scale) {
  const std::vector<double> scene = study.input("scene");
  const std::vector<double> pattern = study.input("pattern");
  std::vector<double> result(scene.size());
  for (std::size_t i = 0; i < scene.size(); i += 2) {
    const std::complex<double> product = scale * std::complex(scene[i], scene[i + 1]) *
                                         std::conj(std::complex(pattern[i], pattern[i + 1]));
    result[i] = product.real();
    result[i + 1] = product.imag();
  }
  return result;
}

void expect_right_products(const std::string& experiment, int n) {
  SCOPED_TRACE(experiment + " at n = " + std::to_string(n));
  const CheckedStudy study(experiment, {"n=" + std::to_string(n), "scale=0.75"});
  const std::vector<double> right = correlation_product(study, 0.75);
  ASSERT_EQ(right.size(), 2U * n);
  study.expect_outputs("result", right, 3e-7);
}

TEST(ComplexMultiplyStudy, BothStylesAreRightAtAnySize) {
  for (const int n : {1, 255, 1009, 1 << 20}) expect_right_products("complex-multiply", n);
}

}  // namespace
}  // namespace clstudy::test
