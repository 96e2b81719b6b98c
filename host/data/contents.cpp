#include "data/contents.hpp"

#include <fmt/core.h>

#include <array>

#include "base/expression/expression.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "data/file_fill.hpp"
#include "data/random_fill.hpp"

namespace clstudy::data {
namespace {

Reader iota_scalars(const Encoder& to, std::size_t count) {
  if (to.scalar == Scalar::f16 && count > highest(to.scalar) + 1) {
    throw InputError(to.place, fmt::format("iota would count to {}, and half ends at 65504; use "
                                           "{{expr: i % 2048}}",
                                           count - 1));
  }
  return with_type(to.scalar, []<class T>(T) -> Reader {
    return [](std::size_t first, std::span<std::byte> out) {
      for (std::size_t i = 0; i < out.size() / sizeof(T); ++i) {
        store(out.data(), i, static_cast<T>(static_cast<std::int64_t>(first + i)));
      }
    };
  });
}

// `texts` holds one expression for all of the member's lanes, or one for each.
Reader expression_scalars(const Encoder& to, const Data& data, std::size_t lanes,
                          std::span<const std::string> texts, const Params& params) {
  std::vector<std::string> names = {"i", "lane"};
  for (const char* axis : {"x", "y", "z"}) {
    // A parameter wins over a coordinate, which then gets a name that cannot be written.
    names.push_back(params.find(axis) != nullptr ? std::string("#") + axis : axis);
  }
  std::vector<expression::Compiled> formulas;
  for (const std::string& text : texts) formulas.emplace_back(text, params, names, to.place);
  std::vector<std::size_t> shape = shape_of(data);
  shape.resize(3, 1);
  return
      [to, formulas, lanes, shape, name = data.name](std::size_t first, std::span<std::byte> out) {
        const std::size_t size = size_of(to.scalar);
        const auto whole = [](std::size_t number) { return static_cast<std::int64_t>(number); };
        const std::size_t start = first / lanes;
        std::array at = {whole(start), whole(first % lanes), whole(start % shape[0]),
                         whole(start / shape[0] % shape[1]), whole(start / shape[0] / shape[1])};
        const std::array ends = {whole(0), whole(lanes), whole(shape[0]), whole(shape[1])};
        try {
          for (std::size_t done = 0; done < out.size(); done += size) {
            to.put(formulas[formulas.size() == 1 ? 0 : at[1]].evaluate(at), &out[done]);
            std::size_t digit = 1;
            while (++at[digit], digit < ends.size() && at[digit] == ends[digit]) at[digit++] = 0;
            if (digit > 1) ++at[0];
          }
        } catch (const InputError& error) {
          throw InputError(to.place,
                           fmt::format("in '{}' at i = {}: {}", name, at[0], error.message()));
        }
      };
}

// One for each of the type's lanes, or one for all.
void require_lane_count(const Data& data, const Fill& fill) {
  const std::size_t given = fill.expressions.size();
  if (given == 1 || given == data.type.lanes()) return;
  throw InputError(
      fill.place,
      fmt::format("{} has {}, but got {}; give one for each, or one for all", data.type.name,
                  count_of(data.type.lanes(), "lane"), count_of(given, "expression")));
}

// For the fills that make each member on its own.
Reader generated(const Data& data, const Fill& fill, const Params& params, std::uint64_t seed) {
  if (fill.kind == FillKind::expr) require_lane_count(data, fill);
  std::vector<Reader> readers;
  std::size_t lane = 0;
  for (const Member& member : data.type.members) {
    const Encoder to{member.scalar, is_normalised(data), fill.place};
    const std::uint64_t stream = derive_seed(seed, member.name);
    const std::vector<Value>& numbers = fill.numbers;
    if (fill.kind == FillKind::iota) {
      readers.push_back(iota_scalars(to, data.count * member.lanes));
    } else if (fill.kind == FillKind::uniform) {
      readers.push_back(uniform_scalars(to, numbers.at(0), numbers.at(1), stream));
    } else if (fill.kind == FillKind::normal) {
      readers.push_back(normal_scalars(to, numbers.at(0), numbers.at(1), stream));
    } else if (fill.kind == FillKind::expr) {
      std::span texts(fill.expressions);
      if (texts.size() > 1) texts = texts.subspan(lane, member.lanes);
      readers.push_back(expression_scalars(to, data, member.lanes, texts, params));
    } else {
      readers.push_back(default_scalars(to, stream));
    }
    lane += member.lanes;
  }
  return on_all_cores(interleave(data.type, std::move(readers)), data.type.size);
}

Reader listed(const Data& data, const Fill& fill) {
  const std::size_t given = fill.numbers.size();
  const std::size_t lanes = data.type.lanes();
  const bool one_for_all = given == 1 && fill.kind == FillKind::constant;
  if (!one_for_all && given != lanes && given != lanes * data.count) {
    throw InputError(fill.place,
                     fmt::format("'{}' needs {}, or {} for every element, but got {}; "
                                 "change the list or the count",
                                 data.name, count_of(lanes * data.count, "value"), lanes, given));
  }
  Bytes bytes = encode_elements(data.type, fill.numbers, is_normalised(data), fill.place);
  return given <= lanes ? repeating(std::move(bytes)) : stored(std::move(bytes), data.type.size);
}

// A struct's member, as data of its own.
Data member_data(const Data& data, const Member& member) {
  Data part{.name = data.name + "." + member.name,
            .type = vector_type(member.scalar, member.lanes),
            .count = data.count,
            .shape = data.shape};
  part.type.size = member_bytes(member);
  return part;
}

Reader seeded(const Data& data, const Fill& fill, const Params& params, std::uint64_t seed) {
  if (fill.kind == FillKind::constant || fill.kind == FillKind::values) return listed(data, fill);
  if (fill.kind == FillKind::file) return file_contents(data, fill);
  if (fill.kind != FillKind::members) return generated(data, fill, params, seed);
  std::vector<Reader> readers;
  for (const Member& member : data.type.members) {
    const Reader part = seeded(member_data(data, member), fill.members.at(readers.size()), params,
                               derive_seed(seed, member.name));
    readers.emplace_back([part, lanes = member.lanes](std::size_t first, std::span<std::byte> out) {
      part(first / lanes, out);
    });
  }
  return interleave(data.type, std::move(readers));
}

// Faults cluster at the start, where indices are zero, and at the end, where they are largest.
void try_elements(const Data& data, const Reader& reader) {
  constexpr std::size_t leading_scalars = 256;
  constexpr std::size_t spread = 16;
  const std::size_t leading = std::min(data.count, leading_scalars / data.type.lanes() + 1);
  Bytes bytes(leading * data.type.size);
  reader(0, bytes);
  for (std::size_t part = spread; leading < data.count && part > 0; --part) {
    reader(data.count - 1 - data.count / spread * (part - 1), {bytes.data(), data.type.size});
  }
}

}  // namespace

Reader contents(const Data& data, const Fill& fill, const Params& params, std::uint64_t seed) {
  return seeded(data, fill, params, derive_seed(seed, data.identity()));
}

bool is_quick(const Fill& fill) {
  if (fill.kind == FillKind::file) return is_read_in_place(fill);
  return fill.kind != FillKind::expr && fill.kind != FillKind::normal &&
         std::ranges::all_of(fill.members, is_quick);
}

void note_file_readings(const Data& data, Fill& fill) {
  if (fill.kind == FillKind::file) fill.reading = check_file(data, fill);
  for (std::size_t index = 0; index < fill.members.size(); ++index) {
    note_file_readings(member_data(data, data.type.members[index]), fill.members[index]);
  }
}

void check_fill(const Data& data, const Fill& fill, const Params& params) {
  if (fill.kind == FillKind::file) {
    check_file(data, fill);
  } else if (fill.kind == FillKind::members) {
    for (std::size_t index = 0; index < data.type.members.size(); ++index) {
      check_fill(member_data(data, data.type.members[index]), fill.members.at(index), params);
    }
  } else {
    const Reader reader = contents(data, fill, params, 0);
    if (fill.kind == FillKind::expr) try_elements(data, reader);
  }
}

}  // namespace clstudy::data
