#pragma once

#include <cstdint>

#include "base/fields.hpp"

namespace clstudy {

// What is known of the code that one launch step ran. What the runtime does not tell is empty.
struct KernelCode {
  std::string kernel;
  std::string launch;    // "global 1024, local 64", at its first launch
  std::string language;  // "x86", "ptx"
  std::string hash;      // of the normalised code
  std::optional<std::uint64_t> instructions;
  std::optional<std::uint64_t> registers;
  std::optional<std::uint64_t> spill_bytes;
  std::optional<std::uint64_t> local_bytes;
  std::optional<std::uint64_t> private_bytes;
  CLSTUDY_SPARSE_FIELDS(kernel, launch, language, hash, instructions, registers, spill_bytes,
                        local_bytes, private_bytes)
};

}  // namespace clstudy
