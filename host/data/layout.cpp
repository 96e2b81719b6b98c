#include "data/layout.hpp"

#include <cstring>
#include <functional>
#include <future>
#include <memory>

#include "base/host.hpp"
#include "base/text.hpp"
#include "base/units.hpp"

namespace clstudy::data {
namespace {

constexpr std::size_t chunk_bytes = std::size_t{4} << 20;
constexpr std::size_t block_bytes = std::size_t{128} << 10;

template <std::size_t Size>
void copy_pieces(std::byte* to, std::size_t to_stride, const std::byte* from,
                 std::size_t from_stride, std::size_t count, std::size_t size = Size) {
  for (std::size_t i = 0; i < count; ++i) {
    std::memcpy(to + i * to_stride, from + i * from_stride, Size != 0 ? Size : size);
  }
}

}  // namespace

std::size_t chunk_elements(const Data& data) {
  const std::vector<std::size_t> shape = shape_of(data);
  const std::size_t unit = data.image ? std::max<std::size_t>(1, data.count / shape.back()) : 1;
  const std::size_t units = std::min(chunk_bytes / data.type.size, data.count) / unit;
  return std::max<std::size_t>(1, units) * unit;
}

std::vector<Slot> slots_of(const ElementType& type) {
  std::vector<Slot> slots;
  for (const Member& member : type.members) {
    for (std::size_t lane = 0; lane < member.lanes; ++lane) {
      slots.push_back({member.scalar, member.offset + lane * size_of(member.scalar)});
    }
  }
  return slots;
}

std::size_t member_bytes(const Member& member) { return member.lanes * size_of(member.scalar); }

std::size_t packed_size(const ElementType& type) {
  std::size_t size = 0;
  for (const Member& member : type.members) size += member_bytes(member);
  return size;
}

std::vector<std::size_t> shape_of(const Data& data) {
  if (data.image) return data.image->size;
  return data.shape.empty() ? std::vector{data.count} : data.shape;
}

std::string shape_text(const std::vector<std::size_t>& shape) {
  std::vector<std::string> sizes(shape.size());
  std::ranges::transform(shape, sizes.begin(), format_count);
  return join(sizes, " × ");
}

bool is_normalised(const Data& data) {
  return data.image && (data.image->channel_type.ends_with("NORM_INT8") ||
                        data.image->channel_type.ends_with("NORM_INT16"));
}

void copy_strided(std::byte* to, std::size_t to_stride, const std::byte* from,
                  std::size_t from_stride, std::size_t size, std::size_t count) {
  if (to_stride == size && from_stride == size) {
    std::copy_n(from, size * count, to);
  } else if (size == 4) {
    copy_pieces<4>(to, to_stride, from, from_stride, count);
  } else if (size == 8) {
    copy_pieces<8>(to, to_stride, from, from_stride, count);
  } else if (size == 12) {
    copy_pieces<12>(to, to_stride, from, from_stride, count);
  } else {
    copy_pieces<0>(to, to_stride, from, from_stride, count, size);
  }
}

std::span<const std::byte> gather(const ElementType& type, const Member& member,
                                  std::span<const std::byte> elements, Bytes& spare) {
  const std::size_t size = member_bytes(member);
  if (size == type.size) return elements;
  const std::size_t count = elements.size() / type.size;
  if (spare.size() < count * size) spare.resize(count * size);
  copy_strided(spare.data(), size, elements.data() + member.offset, type.size, size, count);
  return {spare.data(), count * size};
}

Reader interleave(const ElementType& type, std::vector<Reader> members) {
  return [type, members = std::move(members)](std::size_t first, std::span<std::byte> out) {
    if (member_bytes(type.members[0]) == type.size) {
      members[0](first * type.members[0].lanes, out);
      return;
    }
    Bytes dense;
    const std::size_t step = std::max<std::size_t>(1, block_bytes / type.size);
    for_ranges(out.size() / type.size, step, [&](std::size_t done, std::size_t count) {
      std::byte* to = out.data() + done * type.size;
      std::memset(to, 0, count * type.size);
      for (std::size_t index = 0; index < members.size(); ++index) {
        const Member& member = type.members[index];
        const std::size_t size = member_bytes(member);
        dense.resize(std::max(dense.size(), count * size));
        members[index]((first + done) * member.lanes, {dense.data(), count * size});
        copy_strided(to + member.offset, type.size, dense.data(), size, size, count);
      }
    });
  };
}

Reader repeating(Bytes element) {
  return [element = std::move(element)](std::size_t, std::span<std::byte> out) {
    if (out.empty()) return;
    std::memcpy(out.data(), element.data(), element.size());
    std::size_t piece = element.size();
    for (std::size_t done = piece; done < out.size();) {
      const std::size_t size = std::min(piece, out.size() - done);
      std::memcpy(out.data() + done, out.data(), size);
      done += size;
      if (piece < block_bytes / 8) piece = done;
    }
  };
}

Reader stored(Bytes items, std::size_t item_size) {
  return [items = std::make_shared<Bytes>(std::move(items)), item_size](std::size_t first,
                                                                        std::span<std::byte> out) {
    std::copy_n(items->data() + first * item_size, out.size(), out.data());
  };
}

Reader on_all_cores(Reader reader, std::size_t item_size) {
  // A smaller part takes less time than starting its thread.
  constexpr std::size_t least_part_bytes = std::size_t{512} << 10;
  return [reader = std::move(reader), item_size](std::size_t first, std::span<std::byte> out) {
    if (out.size() < 2 * least_part_bytes) return reader(first, out);
    const std::size_t parts = std::min<std::size_t>(core_count(), out.size() / least_part_bytes);
    const std::size_t items = out.size() / item_size;
    std::vector<std::future<void>> running;
    for_ranges(items, (items + parts - 1) / parts, [&](std::size_t done, std::size_t count) {
      using std::launch;
      const launch policy = done == 0 ? launch::deferred : launch::async | launch::deferred;
      running.push_back(std::async(policy, std::cref(reader), first + done,
                                   out.subspan(done * item_size, count * item_size)));
    });
    // In order, so that an error is that of the earliest item.
    for (std::future<void>& part : running) part.get();
  };
}

void for_chunks(const Data& data, const Reader& contents, const ChunkVisitor& visit) {
  const std::size_t step = chunk_elements(data);
  Bytes buffer(step * data.type.size);
  for_ranges(data.count, step, [&](std::size_t first, std::size_t count) {
    const std::span chunk(buffer.data(), count * data.type.size);
    contents(first, chunk);
    visit(first, chunk);
  });
}

void for_blocks(const Data& data, const Reader& contents, const ChunkVisitor& visit) {
  const std::size_t size = data.type.size;
  const std::size_t step = std::max<std::size_t>(1, block_bytes / size);
  for_chunks(data, contents, [&](std::size_t first, std::span<std::byte> chunk) {
    for_ranges(chunk.size() / size, step, [&](std::size_t done, std::size_t count) {
      visit(first + done, chunk.subspan(done * size, count * size));
    });
  });
}

std::optional<std::size_t> first_difference(const Data& data, const Reader& a, const Reader& b) {
  const std::size_t size = data.type.size;
  const std::size_t step = chunk_elements(data);
  Bytes left(step * size);
  Bytes right(step * size);
  for (std::size_t first = 0; first < data.count; first += step) {
    const std::size_t count = std::min(step, data.count - first);
    a(first, {left.data(), count * size});
    b(first, {right.data(), count * size});
    if (std::memcmp(left.data(), right.data(), count * size) == 0) continue;
    for (std::size_t i = 0; i < count; ++i) {
      for (const Member& member : data.type.members) {
        const std::size_t at = i * size + member.offset;
        if (std::memcmp(&left[at], &right[at], member_bytes(member)) != 0) return first + i;
      }
    }
  }
  return std::nullopt;
}

}  // namespace clstudy::data
