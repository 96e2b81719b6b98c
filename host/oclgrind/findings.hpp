#pragma once

#include "model/results.hpp"
#include "oclgrind/log.hpp"
#include "oclgrind/traffic.hpp"

namespace clstudy::oclgrind {

// `equal_stores` are the write-write races in which both sides store the same value. `size` says
// where they were seen: " at n=256", or nothing.
std::vector<Finding> fault_findings(const Variant& variant, const std::vector<Fault>& faults,
                                    const std::vector<Fault>& equal_stores,
                                    const std::string& size);

// "loads 16,000 bytes and stores 8,000"
std::string traffic_text(const Traffic& traffic);

// `plan` is the case that was counted, and the variant has `work.bytes`.
std::optional<Finding> work_mismatch(const Case& plan, const Variant& variant,
                                     const Traffic& traffic, const std::string& size);

}  // namespace clstudy::oclgrind
