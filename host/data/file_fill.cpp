#include "data/file_fill.hpp"

#include <fmt/core.h>

#include <set>

#include "base/text.hpp"
#include "data/encoder.hpp"
#include "data/matching.hpp"

namespace clstudy::data {
namespace {

bool has_extension(const std::string& path, std::initializer_list<std::string_view> extensions) {
  const std::string name = lower_case(path);
  return std::ranges::any_of(extensions, [&](std::string_view end) { return name.ends_with(end); });
}

bool is_text_file(const std::string& path) { return has_extension(path, {".txt", ".csv", ".tsv"}); }

Array open_raw(const SharedFile& file, const ElementType& type) {
  if (file->size() % type.size != 0) {
    file->refuse(
        fmt::format("has {}, which is not a whole number of {} at {} each; check the type "
                    "and that the file is complete (numbers as text need a .txt or .csv name)",
                    count_of(file->size(), "byte"), type.name, count_of(type.size, "byte")));
  }
  return {{file->size() / type.size},
          type,
          [file, size = type.size](std::size_t first, std::span<std::byte> out) {
            file->read(first * size, out);
          }};
}

Array open_array(const SharedFile& file, const Data& data) {
  const std::string& path = file->path();
  const std::string lead = file->text(0, 8);
  if (has_extension(path, {".npy"}) || lead.starts_with("\x93NUMPY")) return open_npy(file);
  if (has_extension(path, {".png"}) || lead == "\x89PNG\r\n\x1a\n") return open_png(file, data);
  if (is_text_file(path)) return open_text(file);
  if (has_extension(path, {".npz", ".jpg", ".jpeg"})) {
    file->refuse(
        "is in a format that clstudy does not read; save it as .npy or .png, or name it "
        ".bin to use its bytes as they are");
  }
  return open_raw(file, data.type);
}

// A file, opened as the contents of some data.
class FileSource {
 public:
  FileSource(const Data& data, const Fill& fill)
      : type_(data.type),
        file_(std::make_shared<InputFile>(fill.path, fill.place)),
        array_(open_array(file_, data)),
        matching_(match(*file_, array_, type_)),
        from_(slots_of(array_.item)),
        to_(slots_of(type_)) {
    require_shape(data);
    for (std::size_t lane = 0; lane < to_.size(); ++lane) {
      const Slot& source = from_[matching_.picks[lane] % from_.size()];
      const bool mixed = !array_.item.is_struct() || !type_.is_struct();
      converts_ |= source.scalar != to_[lane].scalar || (mixed && array_.item.members.size() > 1);
      verbatim_ &= source.offset + matching_.picks[lane] / from_.size() * array_.item.size ==
                   to_[lane].offset;
    }
    verbatim_ &= !converts_ && packed_size(type_) == type_.size &&
                 matching_.stride % from_.size() == 0 &&
                 matching_.stride / from_.size() * array_.item.size == type_.size;
  }

  bool can_fail() const { return converts_ || !array_.verified; }

  void operator()(std::size_t first, std::span<std::byte> out) const {
    if (verbatim_) return array_.read(first * matching_.stride / from_.size(), out);
    std::ranges::fill(out, std::byte{0});
    Bytes items;
    const std::size_t item_bytes = (matching_.stride / from_.size() + 1) * array_.item.size;
    const std::size_t step = (std::size_t{1} << 18) / item_bytes + 1;
    for_ranges(out.size() / type_.size, step, [&](std::size_t done, std::size_t count) {
      convert(first + done, count, items, &out[done * type_.size]);
    });
  }

 private:
  void require_shape(const Data& data) const {
    const std::vector<std::size_t> wanted = shape_of(data);
    const std::vector<std::size_t>& held = matching_.shape;
    if (item_count(held) == data.count && (held == wanted || held.size() != wanted.size())) return;
    file_->refuse(fmt::format(
        "holds {} of {}{}, but '{}' has {}; change the size, or leave it out",
        held.size() > 1 ? shape_text(held) + " elements" : count_of(held[0], "element"), type_.name,
        held.size() > 1 ? " (width first)" : "", data.name, shape_text(wanted)));
  }

  void convert(std::size_t first, std::size_t count, Bytes& items, std::byte* out) const {
    const std::size_t lanes = from_.size();
    const std::size_t start = first * matching_.stride;
    const std::size_t skipped = start % lanes;
    items.resize((skipped + count * matching_.stride + lanes - 1) / lanes * array_.item.size);
    array_.read(start / lanes, items);
    for (std::size_t i = 0; i < count; ++i) {
      for (std::size_t lane = 0; lane < to_.size(); ++lane) {
        const std::size_t index = skipped + i * matching_.stride + matching_.picks[lane];
        const Slot& source = from_[index % lanes];
        put(source.scalar, &items[index / lanes * array_.item.size + source.offset],
            to_[lane].scalar, out + i * type_.size + to_[lane].offset, first + i);
      }
    }
  }

  void put(Scalar held, const std::byte* from, Scalar wanted, std::byte* to,
           std::size_t element) const {
    if (held == wanted) {
      std::memcpy(to, from, size_of(held));
      return;
    }
    const Number number = load_number(held, from);
    const Fit fit = store_number(wanted, number, to);
    if (fit == Fit::exact || (fit == Fit::rounded && (is_float(held) || !array_.exact))) return;
    file_->refuse(
        fmt::format("does not suit {}: in element {}, {}; change the type, or convert the file",
                    type_.name, element, misfit_text(wanted, number, fit)));
  }

  ElementType type_;
  SharedFile file_;
  Array array_;
  Matching matching_;
  std::vector<Slot> from_;
  std::vector<Slot> to_;
  bool converts_ = false;
  bool verbatim_ = true;  // the file's bytes are the elements
};

// Everything that decides whether a file suits some data.
std::string suitability_key(const Data& data, const Fill& fill) {
  std::string key = fmt::format("{} {} {} {} {}", fill.hash, fill.path, shape_text(shape_of(data)),
                                data.type.size, data.image ? data.image->channel_type : "");
  for (const Member& member : data.type.members) {
    key += fmt::format(" {} {} {}", member.name, name_of(member.scalar), member.lanes);
  }
  return key;
}

}  // namespace

Reader file_contents(const Data& data, const Fill& fill) { return FileSource(data, fill); }

void check_file(const Data& data, const Fill& fill) {
  // A sweep names the same file in thousands of cases.
  thread_local std::set<std::string> passed;
  const std::string key = suitability_key(data, fill);
  if (passed.contains(key)) return;
  const FileSource source(data, fill);
  if (source.can_fail()) for_chunks(data, source, [](std::size_t, std::span<std::byte>) {});
  if (!fill.hash.empty()) passed.insert(key);
}

bool is_read_in_place(const std::string& path) {
  return !is_text_file(path) && !has_extension(path, {".png"});
}

std::vector<std::size_t> file_shape(const std::string& path, const ElementType& type,
                                    const Place& place) {
  const auto file = std::make_shared<InputFile>(path, place);
  return match(*file, open_array(file, {.type = type}), type).shape;
}

}  // namespace clstudy::data
