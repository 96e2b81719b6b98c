#include <gtest/gtest.h>

#include "library/study.hpp"

namespace clstudy::test {
namespace {

std::vector<double> squared_tiles(const std::vector<double>& picture, PictureSize size) {
  const auto pixel = [&](int x, int y) {
    return x < size.width && y < size.height ? picture.at(y * size.width + x) : 0.0;
  };
  std::vector<double> result;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      double sum = 0;
      for (int k = 0; k < 8; ++k) sum += pixel(x - x % 8 + k, y) * pixel(x, y - y % 8 + k);
      result.push_back(sum);
    }
  }
  return result;
}

void expect_squared_tiles(const std::string& experiment, std::size_t sound_variants) {
  for (const PictureSize size : {PictureSize{1, 1}, {15, 9}, {101, 67}, {320, 200}}) {
    SCOPED_TRACE(testing::PrintToString(size.settings()));
    const CheckedStudy study(experiment, size.settings());
    EXPECT_EQ(study.variants().size(), sound_variants);
    study.expect_outputs("result", squared_tiles(study.input("buffer"), size), 0, 1e-6);
  }
}

TEST(TileLoadStudy, EveryLoadFromAnImageSquaresTheTiles) { expect_squared_tiles("tile-load", 4); }

TEST(TileLoadStudy, EveryLoadFromABufferSquaresTheTiles) {
  expect_squared_tiles("tile-load-buffer", 6);
}

}  // namespace
}  // namespace clstudy::test
