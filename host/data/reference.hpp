#pragma once

#include "data/contents.hpp"
#include "model/output_check.hpp"

namespace clstudy::data {

// An output's right contents. They are kept in files that start with `stem`, so that a later
// process can check against them and memory does not grow with the data.
class Reference {
 public:
  // From `expected` values, or from a reference kernel's run with Poison::first.
  static Reference from_expected(const Data& data, const Reader& values, const std::string& stem);
  static Reference from_run(const Data& data, const Reader& output, const std::string& stem);
  static Reference open(const Data& data, const std::string& stem);

  // Completes `from_run` with the same kernel's run with Poison::second. A scalar that kept its
  // poison both times is unwritten, and is not compared from then on.
  void settle_unwritten(const Reader& output);

  std::uint64_t written_elements() const;
  std::uint64_t nan_elements() const;

  // `output` comes from a run with `poison`. For inout data, `initial` gives the contents before
  // the run, so that elements left alone are counted as unwritten; otherwise it is empty.
  OutputCheck check(const Reader& output, Poison poison, const Reader& initial,
                    const Tolerance& tolerance) const;
};

}  // namespace clstudy::data
