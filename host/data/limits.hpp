#pragma once

#include "model/data.hpp"

namespace clstudy::data {

// A tolerance as it applies to one member, with the defaults filled in.
struct Limits {
  double rtol = 0;
  double atol = 0;
  double ulp = 0;
};

// `scale` is the typical magnitude of the member in the reference.
Limits limits_for(const Data& data, const Member& member, const Tolerance& tolerance, double scale);

// "rtol 1e-05, atol 3.3e-06", "exact". `limits` has an entry for each member.
std::string limits_text(const Data& data, const std::vector<Limits>& limits, double mismatches);

}  // namespace clstudy::data
