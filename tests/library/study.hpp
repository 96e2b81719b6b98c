#pragma once

// Runs a shipped experiment and reads back its data, so that launches are described only once:
//
//   const CheckedStudy study("complex-multiply", {"n=1009"});
//   study.expect_outputs("result", product_of(study.input("scene"), study.input("pattern")), 1e-6);

#include <cstdint>
#include <string>
#include <vector>

#include "support/workspace.hpp"

namespace clstudy::test {

// Every scalar of a .npy file, in memory order. T is double or std::uint64_t.
template <class T>
std::vector<T> read_npy(const std::string& path);
template <>
std::vector<double> read_npy(const std::string& path);
template <>
std::vector<std::uint64_t> read_npy(const std::string& path);

// One case of `clstudy check experiments/<experiment>.yaml`. The settings, each NAME=VALUE, must
// leave a single case. Throws, and so fails the test, unless clstudy exits 0.
class CheckedStudy {
 public:
  // `flags` go to clstudy as they are. Without a --device among them, the device is
  // $CLSTUDY_TEST_DEVICE, or else PoCL.
  CheckedStudy(const std::string& experiment, const std::vector<std::string>& settings,
               const std::vector<std::string>& flags = {});

  // The variants that ran and are not marked as flawed. Never empty.
  const std::vector<std::string>& variants() const { return variants_; }

  // Data is flat: lanes vary fastest, then x, then y.
  template <class T = double>
  std::vector<T> input(const std::string& data) const {
    return read_npy<T>(folder_ + "/inputs/" + data + ".npy");
  }
  template <class T = double>
  std::vector<T> output(const std::string& variant, const std::string& data) const {
    return read_npy<T>(output_path(variant, data));
  }
  bool has_output(const std::string& variant, const std::string& data) const;

  // Expects every sound variant that has the output `data`, and at least one, to match `right`
  // as in `expect_near`.
  void expect_outputs(const std::string& data, const std::vector<double>& right, double atol = 0,
                      double rtol = 0) const;

 private:
  std::string output_path(const std::string& variant, const std::string& data) const;

  Workspace workspace_;
  std::string folder_;
  std::vector<std::string> variants_;
};

// The parameters `width` and `height` of a two-dimensional study.
struct PictureSize {
  int width = 1;
  int height = 1;

  std::vector<std::string> settings() const {
    return {"width=" + std::to_string(width), "height=" + std::to_string(height)};
  }
};

// Expects |actual - right| <= atol + rtol * |right| throughout, and reports the first miss. A NaN
// in `right` marks a value that is not compared.
void expect_near(const std::vector<double>& actual, const std::vector<double>& right,
                 double atol = 0, double rtol = 0);

}  // namespace clstudy::test
