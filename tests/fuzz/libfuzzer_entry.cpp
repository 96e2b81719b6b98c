// libFuzzer's way in. CLSTUDY_FUZZ_TARGET picks the parser, and its seeds go to ./corpus.

#include <algorithm>
#include <array>
#include <filesystem>

#include "base/files.hpp"
#include "base/random.hpp"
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

// Changed bytes seldom get past the syntax, so half of the changes put an extreme for a number.
std::string with_extreme_number(std::string text, Random& random) {
  constexpr std::array extremes = {"0",
                                   "-1",
                                   "1",
                                   "0.5",
                                   "2147483647",
                                   "4294967296",
                                   "9223372036854775807",
                                   "18446744073709551615",
                                   "1e308",
                                   "-1e308",
                                   "1e-320",
                                   "null",
                                   "\"nan\"",
                                   "\"inf\""};
  const auto below = [&](std::size_t count) {
    return static_cast<std::size_t>(random.uniform() * static_cast<double>(count));
  };
  const std::size_t digit = text.find_first_of("0123456789", below(text.size()));
  if (digit == std::string::npos) return text;
  constexpr const char* number = "0123456789.e-";
  const std::size_t start = text.find_last_not_of(number, digit) + 1;
  return text.replace(start, text.find_first_not_of(number, digit) - start,
                      extremes.at(below(extremes.size())));
}

}  // namespace

// Weak, since the tests link this file without libFuzzer.
extern "C" [[gnu::weak]] std::size_t LLVMFuzzerMutate(char* data, std::size_t size,
                                                      std::size_t most);

extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t most,
                                               unsigned seed) {
  Random random(seed);
  if (random.uniform() < 0.5) return LLVMFuzzerMutate(data, size, most);
  return with_extreme_number({data, size}, random).copy(data, most);
}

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
