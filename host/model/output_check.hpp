#pragma once

#include <cstdint>

#include "base/fields.hpp"

namespace clstudy {

// One output of one run against its reference. Counts are of elements.
struct OutputCheck {
  std::string data;
  bool passed = true;
  std::uint64_t compared = 0;
  std::uint64_t skipped = 0;     // left unwritten by the reference, and so not compared
  std::uint64_t mismatched = 0;  // includes the unwritten and the NaN ones
  std::uint64_t unwritten = 0;   // written by the reference, left alone by the variant
  std::uint64_t nans = 0;        // NaN where the reference has a number
  double max_abs_error = 0;
  double max_rel_error = 0;
  double max_ulp_error = 0;
  double rms_error = 0;  // ‖output − reference‖ / ‖reference‖
  // "result[17].s1 is 0.25, expected 0.5"; empty when every element matches.
  std::string first_mismatch;
  std::string tolerance;       // as applied: "rtol 1e-05, atol 3.3e-06", "exact"
  bool accepts_zeros = false;  // an output of zeros would pass too
  CLSTUDY_SPARSE_FIELDS(data, passed, compared, skipped, mismatched, unwritten, nans, max_abs_error,
                        max_rel_error, max_ulp_error, rms_error, first_mismatch, tolerance,
                        accepts_zeros)
};

}  // namespace clstudy
