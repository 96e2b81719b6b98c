#include <gmock/gmock.h>

#include <array>
#include <cmath>
#include <numbers>

#include "library/study.hpp"

namespace clstudy::test {
namespace {

constexpr int first_radius = 90;
constexpr int radii = 20;

using Circle = std::array<int, 3>;  // x, y, radius

void cast_votes(std::vector<double>& votes, PictureSize size, int x, int y) {
  for (int plane = 0; plane < radii; ++plane) {
    for (int degrees = 0; degrees < 360; ++degrees) {
      const double angle = degrees * std::numbers::pi / 180;
      const int radius = first_radius + plane;
      const int cx = x + static_cast<int>(std::floor(radius * std::cos(angle) + 0.502));
      const int cy = y + static_cast<int>(std::floor(radius * std::sin(angle) + 0.502));
      if (cx >= 0 && cx < size.width && cy >= 0 && cy < size.height) {
        ++votes[(plane * size.height + cy) * size.width + cx];
      }
    }
  }
}

std::vector<double> right_votes(const std::vector<double>& picture, PictureSize size) {
  std::vector<double> votes(picture.size() * radii);
  for (int i = 0; i < size.width * size.height; ++i) {
    if (picture.at(i) == 255) cast_votes(votes, size, i % size.width, i / size.width);
  }
  return votes;
}

std::vector<Circle> circles_with(int least_votes, const std::vector<double>& votes,
                                 PictureSize size) {
  const int plane_size = size.width * size.height;
  std::vector<Circle> circles;
  for (int i = 0; i < plane_size * radii; ++i) {
    if (votes[i] < least_votes) continue;
    circles.push_back({i % size.width, i % plane_size / size.width, first_radius + i / plane_size});
  }
  return circles;
}

// A picture of one pixel is left out, since no vote can land in it.
TEST(HoughStudy, EveryVariantCastsTheRightVotes) {
  for (const std::string experiment : {"hough-circles", "hough-circles-styles"}) {
    for (const PictureSize size : {PictureSize{1, 211}, {135, 1}, {131, 113}}) {
      std::vector<std::string> settings = size.settings();
      SCOPED_TRACE(experiment + testing::PrintToString(settings));
      settings.emplace_back("stray=97");
      const CheckedStudy study(experiment, settings);
      const std::vector<double> right = right_votes(study.input("picture"), size);
      for (const std::string& variant : study.variants()) {
        SCOPED_TRACE(variant);
        // The error of native functions is the runtime's choice, so only their circles are tested.
        if (variant != "native") expect_near(study.output(variant, "votes"), right);
      }
    }
  }
}

TEST(HoughStudy, EveryVariantFindsThePlantedCirclesAndNoOthers) {
  const CheckedStudy study("hough-circles", {"height=250"});  // the upper three circles
  EXPECT_EQ(study.variants().size(), 6U);
  for (const std::string& variant : study.variants()) {
    EXPECT_THAT(
        circles_with(300, study.output(variant, "votes"), {640, 250}),
        testing::ElementsAre(Circle{130, 120, 90}, Circle{320, 140, 94}, Circle{500, 130, 98}))
        << variant;
  }
}

TEST(HoughStudy, BothStylesFindTheDottedCircle) {
  const CheckedStudy study("hough-circles-styles", {});
  const PictureSize size{224, 208};
  const std::vector<double> right = right_votes(study.input("picture"), size);
  study.expect_outputs("votes", right);
  EXPECT_THAT(circles_with(35, right, size), testing::ElementsAre(Circle{110, 104, 100}));
}

}  // namespace
}  // namespace clstudy::test
