#include <gtest/gtest.h>

#include <algorithm>

#include "library/study.hpp"

namespace clstudy::test {
namespace {

CheckedStudy sparse_study(int rows, int per_row, int width) {
  return {"sparse-matrix-vector",
          {"rows=" + std::to_string(rows), "per_row=" + std::to_string(per_row),
           "width=" + std::to_string(width)}};
}

void expect_sparse_product(const CheckedStudy& study) {
  const auto starts = study.input<std::uint64_t>("starts");
  const auto columns = study.input<std::uint64_t>("columns");
  const std::vector<double> values = study.input("values");
  const std::vector<double> vector = study.input("vector");
  SCOPED_TRACE(std::to_string(starts.size() - 1) + " rows");
  ASSERT_TRUE(std::is_sorted(starts.begin(), starts.end()));
  ASSERT_EQ(starts.front(), 0U);
  ASSERT_EQ(starts.back(), values.size());

  std::vector<double> product(starts.size() - 1);
  for (std::size_t entry = 0; entry < values.size(); ++entry) {
    const auto row = std::upper_bound(starts.begin(), starts.end(), entry) - starts.begin() - 1;
    product.at(row) += values[entry] * vector.at(columns[entry]);
  }
  study.expect_outputs("product", product, 2e-5);
}

TEST(SparseMatrixVectorStudy, EveryVariantIsRightAtAnySize) {
  expect_sparse_product(sparse_study(1, 1, 1));
  expect_sparse_product(sparse_study(135, 127, 53));
  // The vector is longer than the part that is kept on chip.
  expect_sparse_product(sparse_study(20'011, 9, 10'007));
}

TEST(SparseMatrixVectorStudy, RowsMayBeEmpty) {
  const CheckedStudy study = sparse_study(257, 1, 101);
  const std::vector<double> starts = study.input("starts");
  ASSERT_NE(std::adjacent_find(starts.begin(), starts.end()), starts.end());
  expect_sparse_product(study);
}

}  // namespace
}  // namespace clstudy::test
