#include <gtest/gtest.h>

#include <algorithm>

#include "library/study.hpp"

namespace clstudy::test {
namespace {

// The whole table, as in a textbook: a match earns 2, a mismatch costs 1 and a gap costs 2.
std::vector<double> last_alignment_row(const std::vector<double>& query,
                                       const std::vector<double>& target) {
  std::vector table(query.size() + 1, std::vector<double>(target.size() + 1));
  for (std::size_t i = 0; i <= query.size(); ++i) {
    for (std::size_t j = 0; j <= target.size(); ++j) {
      if (i == 0 || j == 0) {
        table[i][j] = -2.0 * static_cast<double>(i + j);
      } else {
        const double paired = table[i - 1][j - 1] + (query[i - 1] == target[j - 1] ? 2 : -1);
        table[i][j] = std::max({paired, table[i - 1][j] - 2, table[i][j - 1] - 2});
      }
    }
  }
  return {table.back().begin() + 1, table.back().end()};
}

void expect_aligned(int m, int n) {
  SCOPED_TRACE(std::to_string(m) + " by " + std::to_string(n));
  const CheckedStudy study("sequence-alignment",
                           {"m=" + std::to_string(m), "n=" + std::to_string(n), "tile=48"});
  study.expect_outputs("scores", last_alignment_row(study.input("query"), study.input("target")));
}

TEST(SequenceAlignmentStudy, EveryVariantIsExactAtAnySize) {
  expect_aligned(1, 1);
  expect_aligned(1, 135);
  expect_aligned(135, 1);
  expect_aligned(131, 257);
  expect_aligned(1031, 768);
}

}  // namespace
}  // namespace clstudy::test
