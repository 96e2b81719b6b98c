#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace clstudy {

// SplitMix64's output for `counter`. The standard distributions differ between libraries, and a
// seed must give the same study everywhere.
constexpr std::uint64_t random_bits(std::uint64_t seed, std::uint64_t counter) {
  std::uint64_t z = seed + (counter + 1) * 0x9e3779b97f4a7c15U;
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9U;
  z = (z ^ (z >> 27)) * 0x94d049bb133111ebU;
  return z ^ (z >> 31);
}

// A seed of its own for each named stream.
constexpr std::uint64_t derive_seed(std::uint64_t seed, std::string_view name) {
  for (const char c : name) seed = random_bits(seed, static_cast<unsigned char>(c));
  return seed;
}

class Random {
 public:
  explicit Random(std::uint64_t seed) : seed_(seed) {}

  std::uint64_t bits() { return random_bits(seed_, counter_++); }
  // In [0, bound).
  std::uint64_t below(std::uint64_t bound) { return bits() % bound; }
  // In [0, 1).
  double uniform() { return static_cast<double>(bits() >> 11) * 0x1p-53; }

  template <class T>
  void shuffle(std::vector<T>& items) {
    for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[below(i)]);
  }

 private:
  std::uint64_t seed_;
  std::uint64_t counter_ = 0;
};

}  // namespace clstudy
