#include "data/reference.hpp"

#include "data/binary_file.hpp"
#include "data/tally.hpp"

namespace clstudy::data {
namespace {

using Mode = BinaryFile::Mode;

// The parts are "values", "mask" and "summary".
BinaryFile reference_file(const std::string& stem, const char* part, Mode mode) {
  return {stem + "." + part, mode,
          mode == Mode::read
              ? ""
              : "it holds a reference output; make room there, or set TMPDIR to a larger disk"};
}

// Another reader's contents, a chunk at a time and only when they are asked for.
class LazyChunks {
 public:
  LazyChunks(const Data& data, const Reader& reader)
      : data_(data), reader_(reader), step_(chunk_elements(data)) {}

  // The range must lie in one chunk.
  std::span<const std::byte> block(std::size_t first, std::size_t bytes) {
    if (chunk_.empty() || first < start_ || first >= start_ + step_) {
      start_ = first / step_ * step_;
      chunk_.resize(std::min(step_, data_.count - start_) * data_.type.size);
      reader_(start_, chunk_);
    }
    return {&chunk_[(first - start_) * data_.type.size], bytes};
  }

 private:
  const Data& data_;
  const Reader& reader_;
  std::size_t step_;
  std::size_t start_ = 0;
  Bytes chunk_;
};

}  // namespace

Reference::Reference(Data data, std::string stem)
    : data_(std::move(data)), stem_(std::move(stem)) {}

Reference Reference::from_expected(const Data& data, const Reader& values,
                                   const std::string& stem) {
  return record(data, values, stem, false);
}

Reference Reference::from_run(const Data& data, const Reader& output, const std::string& stem) {
  return record(data, output, stem, data.is_poisoned());
}

Reference Reference::record(const Data& data, const Reader& values, const std::string& stem,
                            bool poisoned) {
  ::unlink(
      (stem + ".summary").c_str());  // Without it, a reference left half written cannot be opened.
  const BinaryFile value_file = reference_file(stem, "values", Mode::create);
  const BinaryFile mask_file = reference_file(stem, "mask", Mode::create);
  const std::size_t lanes = data.type.lanes();
  Survey survey(data);
  Mask mask;
  for_blocks(data, values, [&](std::size_t first, std::span<std::byte> block) {
    value_file.write(first * data.type.size, block);
    const bool masked = poisoned && find_poison(data, Poison::first, block, mask);
    if (masked) mask_file.write(first * lanes, mask);
    survey.add(block, masked ? &mask : nullptr);
  });
  Reference reference(data, stem);
  Summary summary = survey.finish();
  if (summary.counts.unwritten_scalars > 0) mask_file.resize(data.count * lanes);
  reference.keep(std::move(summary));
  return reference;
}

void Reference::keep(Summary summary) {
  const BinaryFile file = reference_file(stem_, "summary", Mode::create);
  file.write(0, std::as_bytes(std::span(&summary.counts, 1)));
  file.write(sizeof summary.counts, std::as_bytes(std::span(summary.members)));
  summary_ = std::make_shared<Summary>(std::move(summary));
}

Reference Reference::open(const Data& data, const std::string& stem) {
  const BinaryFile file = reference_file(stem, "summary", Mode::read);
  Summary summary{.members = std::vector<MemberSummary>(data.type.members.size())};
  file.read(0, std::as_writable_bytes(std::span(&summary.counts, 1)));
  file.read(sizeof summary.counts, std::as_writable_bytes(std::span(summary.members)));
  Reference reference(data, stem);
  reference.summary_ = std::make_shared<Summary>(std::move(summary));
  return reference;
}

void Reference::settle_unwritten(const Reader& output) {
  if (summary_->counts.unwritten_scalars == 0) return;
  const BinaryFile value_file = reference_file(stem_, "values", Mode::read);
  const BinaryFile mask_file = reference_file(stem_, "mask", Mode::update);
  const std::size_t lanes = data_.type.lanes();
  Survey survey(data_);
  Mask mask;
  Mask again;
  for_blocks(data_, output, [&](std::size_t first, std::span<std::byte> block) {
    find_poison(data_, Poison::second, block, again);
    mask.resize(block.size() / data_.type.size * lanes);
    again.resize(mask.size());
    mask_file.read(first * lanes, mask);
    for (std::size_t i = 0; i < mask.size(); ++i) again[i] &= mask[i];
    if (again != mask) mask_file.write(first * lanes, again);
    value_file.read(first * data_.type.size, block);
    survey.add(block, &again);
  });
  keep(survey.finish());
}

std::uint64_t Reference::written_elements() const { return summary_->counts.written_elements; }

std::uint64_t Reference::nan_elements() const { return summary_->counts.nan_elements; }

OutputCheck Reference::check(const Reader& output, Poison poison, const Reader& initial,
                             const Tolerance& tolerance) const {
  const BinaryFile value_file = reference_file(stem_, "values", Mode::read);
  const BinaryFile mask_file = reference_file(stem_, "mask", Mode::read);
  const std::size_t lanes = data_.type.lanes();
  Tally tally(data_, *summary_, tolerance, initial ? std::nullopt : std::optional(poison));
  Tally of_zeros(data_, *summary_, tolerance, std::nullopt);
  LazyChunks initial_chunks(data_, initial);
  Bytes right;
  Bytes zeros;
  Mask mask;
  for_blocks(data_, output, [&](std::size_t first, std::span<std::byte> block) {
    right.resize(block.size());
    value_file.read(first * data_.type.size, right);
    if (summary_->counts.unwritten_scalars > 0) {
      mask.resize(block.size() / data_.type.size * lanes);
      mask_file.read(first * lanes, mask);
      blank_masked(data_.type, mask, right);
      blank_masked(data_.type, mask, block);
    }
    const auto before = [&] { return initial_chunks.block(first, block.size()); };
    tally.add(first, block, right, initial ? before : Tally::Before());
    if (of_zeros.has_failed()) return;
    zeros.resize(block.size());
    of_zeros.add(first, zeros, right);
  });
  OutputCheck check = tally.result();
  check.accepts_zeros = !of_zeros.has_failed();
  return check;
}

}  // namespace clstudy::data
