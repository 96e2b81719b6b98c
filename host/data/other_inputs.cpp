#include "data/other_inputs.hpp"

#include <array>
#include <cmath>
#include <memory>
#include <numeric>

#include "base/random.hpp"
#include "data/layout.hpp"
#include "data/poison.hpp"
#include "data/scalars.hpp"

namespace clstudy::data {
namespace {

// Longer data is sorted in stretches, so that memory does not grow with it.
constexpr std::size_t most_sorted_bytes = std::size_t{64} << 20;

bool is_member_varied(const Data& data, std::size_t member, Inputs inputs, bool steers) {
  if (!data.init || inputs == Inputs::planned) return false;
  const bool by_member = data.init->kind == FillKind::members;
  const FillKind kind = by_member ? data.init->members[member].kind : data.init->kind;
  const bool is_default = kind == FillKind::random && !steers;
  const bool is_free = is_default && is_float(data.type.members[member].scalar);
  if (leaves_range(inputs)) return is_free;
  if (inputs == Inputs::another_seed && is_free) return false;  // it has had other values already
  if (inputs == Inputs::sorted && data.count == 1) return false;
  return is_default || kind == FillKind::uniform || kind == FillKind::normal;
}

template <class T, class Change>
CLSTUDY_WIDE_LOOP void change_floats(std::byte* floats, std::size_t count, std::size_t first,
                                     std::uint64_t seed, Change change) {
#pragma omp simd
  for (std::size_t i = 0; i < count; ++i) {
    const auto value = static_cast<double>(load<T>(floats, i));
    store(floats, i, static_cast<T>(change(value, random_bits(seed, first + i), first + i)));
  }
}

// Gives each of the member's floats `change(value, random bits, position among them)`.
template <class Change>
Reader changing(const ElementType& type, const Member& member, const Reader& contents,
                std::uint64_t seed, const Change& change) {
  const auto in_place = [=, size = type.size](std::size_t first, std::span<std::byte> out) {
    const auto change_all = [&]<class T>(T) {
      // Elements that hold nothing else are changed as one long one.
      const std::size_t stride = member_bytes(member) == size ? out.size() : size;
      const std::size_t lanes = stride / size * member.lanes;
      std::size_t index = first * member.lanes;
      for (std::size_t at = member.offset; at < out.size(); at += stride, index += lanes) {
        change_floats<T>(&out[at], lanes, index, seed, change);
      }
    };
    if (member.scalar == Scalar::f32) return change_all(float{});
    return member.scalar == Scalar::f64 ? change_all(double{}) : change_all(Half{});
  };
  return [contents, change_read = on_all_cores(in_place, type.size)](std::size_t first,
                                                                     std::span<std::byte> out) {
    contents(first, out);
    change_read(first, out);
  };
}

Reader out_of_range(const Data& data, const Member& member, const Reader& contents,
                    std::uint64_t seed, const Draw& draw) {
  const auto with = [&](const auto& change) {
    return changing(data.type, member, contents, seed, change);
  };
  const std::uint64_t sign_bit = draw.negative || draw.inputs == Inputs::signs ? 1 : 0;
  const auto sign = [sign_bit](std::uint64_t bits) {
    return static_cast<double>(1 - 2 * static_cast<int>(bits & sign_bit));
  };
  if (draw.inputs == Inputs::signs) {
    return with([=](double value, std::uint64_t bits, std::size_t) { return value * sign(bits); });
  }
  if (draw.inputs == Inputs::whole_numbers) {
    // Floats hold whole numbers up to 2^24, which even a sum of squares should stay below.
    const std::uint64_t most = data.count * member.lanes > (1 << 20) ? 2 : 3;
    return with([=](double, std::uint64_t bits, std::size_t) {
      return static_cast<int>(1 + ((bits >> 32) * most >> 32)) * sign(bits);
    });
  }
  if (draw.inputs == Inputs::magnitudes) {
    const std::uint64_t octaves = member.scalar == Scalar::f16 ? 4 : 11;
    return with([=](double value, std::uint64_t bits, std::size_t) {
      const std::uint64_t exponent = 1023 - octaves + ((bits >> 32) * (2 * octaves + 1) >> 32);
      return value * std::bit_cast<double>(exponent << 52) * sign(bits);
    });
  }
  return with([=](double value, std::uint64_t bits, std::size_t index) {
    const bool in_a_run = random_bits(~seed, index / 64) % 16 == 0;
    return value * static_cast<int>(bits % 4 != 0 && !in_a_run);
  });
}

// By radix, which for millions of values is ten times as quick as comparing them.
template <class Word>
void sort_scalars(Scalar scalar, std::span<std::byte> scalars, bool descending) {
  constexpr Word top = Word{1} << (8 * sizeof(Word) - 1);
  const Word all = descending ? static_cast<Word>(~Word{0}) : 0;
  const Word if_clear = all ^ (is_float(scalar) || is_signed(scalar) ? top : 0);
  const Word if_set = is_float(scalar) ? static_cast<Word>(~all) : if_clear;
  std::vector<Word> from(scalars.size() / sizeof(Word));
  std::vector<Word> to(from.size());
  std::memcpy(from.data(), scalars.data(), scalars.size());
  for (std::size_t shift = 0; shift < 8 * sizeof(Word); shift += 8) {
    const auto digit = [=](Word word) {
      return (word ^ ((word & top) != 0 ? if_set : if_clear)) >> shift & 255;
    };
    std::array<std::size_t, 257> starts{};
    for (const Word word : from) ++starts[digit(word) + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (const Word word : from) to[starts[digit(word)]++] = word;
    from.swap(to);
  }
  std::memcpy(scalars.data(), from.data(), scalars.size());
}

Reader sorted_member(const Data& data, const Member& member, const Reader& contents,
                     bool descending) {
  struct Stretch {
    std::size_t first = 0;
    Bytes elements;
  };
  const std::size_t size = data.type.size;
  const std::size_t step = std::max<std::size_t>(1, most_sorted_bytes / size);
  const auto make = [=, type = data.type, total = data.count](std::size_t first) {
    const std::size_t count = std::min(step, total - first);
    const std::size_t piece = member_bytes(member);
    Stretch made{first, Bytes(count * size)};
    contents(first, made.elements);
    Bytes dense(count * piece);
    copy_strided(dense.data(), piece, &made.elements[member.offset], size, piece, count);
    const std::size_t width = size_of(member.scalar);
    const auto sort = width == 1   ? sort_scalars<std::uint8_t>
                      : width == 2 ? sort_scalars<std::uint16_t>
                      : width == 4 ? sort_scalars<std::uint32_t>
                                   : sort_scalars<std::uint64_t>;
    sort(member.scalar, dense, descending);
    copy_strided(&made.elements[member.offset], size, dense.data(), piece, piece, count);
    return made;
  };
  return [=, kept = std::make_shared<Stretch>()](std::size_t first, std::span<std::byte> out) {
    while (!out.empty()) {
      const std::size_t start = first / step * step;
      if (kept->elements.empty() || kept->first != start) *kept = make(start);
      const auto rest = std::span(kept->elements).subspan((first - start) * size);
      const std::size_t bytes = std::min(rest.size(), out.size());
      std::copy_n(rest.begin(), bytes, out.begin());
      out = out.subspan(bytes);
      first += bytes / size;
    }
  };
}

// The member comes from `other`, and the rest from `contents`.
Reader with_member_of(const ElementType& type, const Member& member, const Reader& contents,
                      const Reader& other) {
  if (type.members.size() == 1) return other;
  return [=, size = type.size](std::size_t first, std::span<std::byte> out) {
    Bytes taken(out.size());
    other(first, taken);
    contents(first, out);
    copy_strided(&out[member.offset], size, &taken[member.offset], size, member_bytes(member),
                 out.size() / size);
  };
}

}  // namespace

bool leaves_range(Inputs inputs) {
  return inputs != Inputs::planned && inputs != Inputs::sorted && inputs != Inputs::another_seed;
}

bool is_varied(const Data& data, Inputs inputs, bool steers) {
  for (std::size_t member = 0; member < data.type.members.size(); ++member) {
    if (is_member_varied(data, member, inputs, steers)) return true;
  }
  return false;
}

Reader other_contents(const Data& data, const Reader& planned, const Params& params,
                      std::uint64_t seed, const Draw& draw) {
  seed = derive_seed(seed, name_of(draw.inputs));
  Reader reader = planned;
  for (std::size_t index = 0; index < data.type.members.size(); ++index) {
    const Member& member = data.type.members[index];
    if (!is_member_varied(data, index, draw.inputs, draw.steers)) continue;
    if (draw.inputs == Inputs::sorted) {
      reader = sorted_member(data, member, reader, draw.descending);
    } else if (draw.inputs == Inputs::another_seed) {
      reader = with_member_of(data.type, member, reader, contents(data, *data.init, params, seed));
    } else {
      reader = out_of_range(data, member, reader,
                            derive_seed(seed, data.identity() + '.' + member.name), draw);
    }
  }
  return reader;
}

Reader shaken(const Data& data, const Reader& contents, std::uint64_t seed, double steps) {
  Reader reader = contents;
  for (const Member& member : data.type.members) {
    if (!is_float(member.scalar)) continue;
    // A half has too few digits for many roundings to stay a small change.
    const double most = member.scalar == Scalar::f16   ? std::clamp(steps, -4.0, 4.0) * 0x1p-11
                        : member.scalar == Scalar::f32 ? steps * 0x1p-24
                                                       : steps * 0x1p-53;
    reader =
        changing(data.type, member, reader, derive_seed(seed, data.identity() + '.' + member.name),
                 [most](double value, std::uint64_t bits, std::size_t) {
                   const double share = most * static_cast<std::int32_t>(bits) * 0x1p-31;
                   return std::isfinite(value) ? value + value * share : value;
                 });
  }
  return reader;
}

Reader converted(const ElementType& from, const ElementType& to, const Reader& contents) {
  const Member source = from.members.front();
  const Member target = to.members.front();
  if (source.scalar == target.scalar) return contents;
  const std::uint64_t wide_poison = poison_bits({}, Scalar::f64, Poison::first);
  const auto narrow_poison =
      static_cast<std::uint32_t>(poison_bits({}, Scalar::f32, Poison::first));
  return
      [=, from_size = from.size, to_size = to.size](std::size_t first, std::span<std::byte> out) {
        const std::size_t count = out.size() / to_size;
        Bytes given(count * from_size);
        contents(first, given);
        for (std::size_t i = 0; i < count * to_size / size_of(target.scalar); ++i) {
          if (target.scalar == Scalar::f64) {
            store<double>(out.data(), i, load<float>(given.data(), i));
          } else if (load<std::uint64_t>(given.data(), i) == wide_poison) {
            store(out.data(), i, narrow_poison);
          } else {
            store(out.data(), i, static_cast<float>(load<double>(given.data(), i)));
          }
        }
      };
}

}  // namespace clstudy::data
