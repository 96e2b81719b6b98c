#include <gtest/gtest.h>

#include "library/study.hpp"

namespace clstudy::test {
namespace {

std::vector<double> diffused(const std::vector<double>& grid, std::size_t width) {
  std::vector<double> next(grid.size());
  for (std::size_t i = 0; i < grid.size(); ++i) {
    next[i] += 0.6 * grid[i];
    const double share = 0.1 * grid[i];
    if (i % width > 0) next[i - 1] += share;
    if (i % width < width - 1) next[i + 1] += share;
    if (i >= width) next[i - width] += share;
    if (i + width < grid.size()) next[i + width] += share;
  }
  return next;
}

void expect_diffused(const std::string& experiment, int width, int height) {
  SCOPED_TRACE(std::to_string(width) + " by " + std::to_string(height));
  const CheckedStudy study(experiment,
                           {"width=" + std::to_string(width), "height=" + std::to_string(height)});
  const std::vector<double> grid = study.input("grid");
  const std::vector<double> next = diffused(grid, width);
  for (const std::string& variant : study.variants()) {
    SCOPED_TRACE(variant);
    expect_near(study.output(variant, "next"), variant == "copy" ? grid : next, 0, 5e-7);
  }
}

TEST(StencilStudy, EveryVariantIsRightAtAnySize) {
  expect_diffused("stencil", 1, 1);
  expect_diffused("stencil", 1, 9);
  expect_diffused("stencil", 67, 37);
  // Wider than the line buffers: first with ragged rows, then with rows that allow wide loads.
  expect_diffused("stencil", 1031, 1);
  expect_diffused("stencil", 2052, 131);
}

TEST(StencilStudy, TunedVariantsAreRightAndTheYardstickCopies) {
  expect_diffused("stencil-tuned", 528, 40);
}

}  // namespace
}  // namespace clstudy::test
