#include <gtest/gtest.h>

#include "library/study.hpp"

namespace clstudy::test {
namespace {

constexpr double half_epsilon = 1.0 / 1024;
// The widths leave each remainder of the tuned kernels' four pixels.
constexpr PictureSize frame_sizes[] = {{1, 1}, {34, 15}, {103, 67}, {640, 480}};

std::vector<double> gradient_of(PictureSize size) {
  std::vector<double> frame;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      frame.insert(frame.end(), {1.0 * x / size.width, 1.0 * y / size.height, 0, 1});
    }
  }
  return frame;
}

TEST(GradientStudy, ImagesAndBuffersHoldTheGradient) {
  for (const PictureSize size : frame_sizes) {
    std::vector<std::string> settings = size.settings();
    SCOPED_TRACE(testing::PrintToString(settings));
    settings.emplace_back("frames=2");
    const CheckedStudy study("gradient-frame", settings);
    const std::vector<double> right = gradient_of(size);
    study.expect_outputs("image", right, 0, half_epsilon);
    study.expect_outputs("buffer", right, 0, half_epsilon);
  }
}

TEST(GradientStudy, BothStylesWriteTheGradient) {
  for (const PictureSize size : frame_sizes) {
    SCOPED_TRACE(testing::PrintToString(size.settings()));
    const CheckedStudy study("gradient-frame-styles", size.settings());
    study.expect_outputs("buffer", gradient_of(size), 0, half_epsilon);
  }
}

}  // namespace
}  // namespace clstudy::test
