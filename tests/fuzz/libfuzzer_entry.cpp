// libFuzzer's way in. CLSTUDY_FUZZ_TARGET picks the parser, and its seeds go to ./corpus.

#include <algorithm>
#include <filesystem>

#include "base/files.hpp"
#include "fuzz/targets.hpp"

namespace clstudy::fuzz {
namespace {

const Target& chosen_target() {
  static const std::vector<Target> targets = all_targets();
  static const auto found =
      std::ranges::find(targets, environment_variable("CLSTUDY_FUZZ_TARGET"), &Target::name);
  if (found == targets.end()) throw InputError("CLSTUDY_FUZZ_TARGET names no target");
  return *found;
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  std::filesystem::create_directory("corpus");
  int number = 0;
  for (const std::string& seed : chosen_target().seeds()) {
    write_file_atomically("corpus/seed-" + std::to_string(++number), seed);
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  chosen_target().accepts({data, size});
  return 0;
}

}  // namespace clstudy::fuzz
