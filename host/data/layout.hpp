#pragma once

// Between elements, with their members and padding, and dense runs of one member's scalars.

#include <algorithm>

#include "data/contents.hpp"

namespace clstudy::data {

using Bytes = std::vector<std::byte>;

// One scalar of an element.
struct Slot {
  Scalar scalar;
  std::size_t offset;
};

std::vector<Slot> slots_of(const ElementType& type);
std::size_t member_bytes(const Member& member);
// The size of an element without its padding.
std::size_t packed_size(const ElementType& type);

// Width first. A plain list has one dimension.
std::vector<std::size_t> shape_of(const Data& data);
// "640 × 480"
std::string shape_text(const std::vector<std::size_t>& shape);

// Whether this is an image whose stored integers stand for [0, 1] or [-1, 1].
bool is_normalised(const Data& data);

// Copies `count` pieces of `size` bytes.
void copy_strided(std::byte* to, std::size_t to_stride, const std::byte* from,
                  std::size_t from_stride, std::size_t size, std::size_t count);

// The member's scalars, side by side: in `elements` itself if they already are, else in `spare`.
std::span<const std::byte> gather(const ElementType& type, const Member& member,
                                  std::span<const std::byte> elements, Bytes& spare);

// Elements, from a reader of dense scalars for each member.
Reader interleave(const ElementType& type, std::vector<Reader> members);

// The same element everywhere.
Reader repeating(Bytes element);

// Items of `item_size` bytes from memory.
Reader stored(Bytes items, std::size_t item_size);

// Shares a long range among the host's cores. Several threads must be able to use `reader` at once.
Reader on_all_cores(Reader reader, std::size_t item_size);

// Calls `visit(first, count)` for consecutive ranges of at most `step` that cover `total`.
template <class Visit>
void for_ranges(std::size_t total, std::size_t step, const Visit& visit) {
  for (std::size_t first = 0; first < total; first += step) {
    visit(first, std::min(step, total - first));
  }
}

using ChunkVisitor = std::function<void(std::size_t first, std::span<std::byte> elements)>;

// Reads all of `contents`, a chunk at a time.
void for_chunks(const Data& data, const Reader& contents, const ChunkVisitor& visit);

// The same, but hands each chunk over in pieces that stay in the processor's cache.
void for_blocks(const Data& data, const Reader& contents, const ChunkVisitor& visit);

}  // namespace clstudy::data
