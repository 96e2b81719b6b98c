#include <gtest/gtest.h>

#include <vector>

#include "stats/interval.hpp"
#include "stats/summary.hpp"

namespace clstudy::stats {
namespace {

TEST(Summary, MatchesKnownAnswers) {
  const std::vector<double> values = {9, 2, 4, 4, 4, 5, 5, 7};
  EXPECT_DOUBLE_EQ(mean(values), 5);
  EXPECT_DOUBLE_EQ(median(values), 4.5);
  EXPECT_NEAR(standard_deviation(values), 2.138090, 1e-6);
  EXPECT_DOUBLE_EQ(quantile(values, 0), 2);
  EXPECT_DOUBLE_EQ(quantile(values, 0.75), 5.5);
  EXPECT_DOUBLE_EQ(quantile(values, 1), 9);
  EXPECT_DOUBLE_EQ(median(std::vector{3.0}), 3);
}

TEST(StudentsT, MatchesTheTables) {
  EXPECT_NEAR(t_critical(0.05, 1), 12.7062, 1e-4);
  EXPECT_NEAR(t_critical(0.05, 5), 2.5706, 1e-4);
  EXPECT_NEAR(t_critical(0.01, 5), 4.0321, 1e-4);
  EXPECT_NEAR(t_critical(0.05, 120), 1.9799, 1e-4);
}

TEST(StudentsT, GivesTheIntervalOfTheMean) {
  const Interval interval = t_interval(std::vector<double>{1, 2, 3, 4, 5, 6}, 0.05);
  EXPECT_NEAR(interval.low(), 1.536686, 1e-5);
  EXPECT_NEAR(interval.high(), 5.463314, 1e-5);
}

}  // namespace
}  // namespace clstudy::stats
