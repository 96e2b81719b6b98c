#include "fuzz/targets.hpp"

#include <gtest/gtest.h>

#include <random>

namespace clstudy::fuzz {

// Names the test.
void PrintTo(const Target& target, std::ostream* out) { *out << target.name; }

namespace {

class Parser : public testing::TestWithParam<Target> {};

TEST_P(Parser, AcceptsItsSeeds) {
  for (const std::string& seed : GetParam().seeds()) EXPECT_TRUE(GetParam().accepts(seed)) << seed;
}

TEST_P(Parser, RefusesDamageWithItsOwnError) {
  std::minstd_rand dice(1);
  int refused = 0;
  for (const std::string& seed : GetParam().seeds()) {
    for (int trial = 0; trial < 40; ++trial) {
      std::string damaged = seed;
      damaged[dice() % damaged.size()] = seed[dice() % seed.size()];
      if (trial % 2 == 0) damaged.erase(dice() % damaged.size(), dice() % 64);
      EXPECT_NO_THROW(refused += GetParam().accepts(damaged) ? 0 : 1) << damaged;
    }
  }
  EXPECT_GT(refused, 0);
}

INSTANTIATE_TEST_SUITE_P(Fuzz, Parser, testing::ValuesIn(all_targets()));

}  // namespace
}  // namespace clstudy::fuzz
