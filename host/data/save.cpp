#include "data/save.hpp"

#include <fmt/core.h>
#include <png.h>

#include <cerrno>
#include <cmath>
#include <system_error>

#include "base/text.hpp"
#include "data/array.hpp"
#include "data/binary_file.hpp"
#include "data/scalars.hpp"

namespace clstudy::data {
namespace {

// A file that gets its name only once it is complete.
class Draft {
 public:
  explicit Draft(const std::string& path)
      : path_(path), part_(path + ".part"), file_(part_, BinaryFile::Mode::create) {}
  ~Draft() { ::unlink(part_.c_str()); }

  void append(std::span<const std::byte> bytes) {
    file_.write(size_, bytes);
    size_ += bytes.size();
  }

  void finish() const {
    if (::rename(part_.c_str(), path_.c_str()) == 0) return;
    const int cause = errno;
    throw std::system_error(cause, std::generic_category(), "cannot write '" + path_ + "'");
  }

 private:
  std::string path_;
  std::string part_;
  BinaryFile file_;
  std::size_t size_ = 0;
};

std::string numpy_code(Scalar scalar) {
  return fmt::format("'{}{}{}'", size_of(scalar) == 1 ? '|' : '<', name_of(scalar)[0],
                     size_of(scalar));
}

std::string numpy_type(const ElementType& type) {
  if (!type.is_struct()) return numpy_code(type.members[0].scalar);
  std::string fields;
  for (const Member& member : type.members) {
    const std::string name = replace_all(replace_all(member.name, "\\", "\\\\"), "'", "\\'");
    fields += fmt::format("('{}', {}{}), ", name, numpy_code(member.scalar),
                          member.lanes > 1 ? fmt::format(", ({},)", member.lanes) : "");
  }
  return "[" + fields + "]";
}

std::string npy_header(const Data& data) {
  std::string shape;
  for (const std::size_t size : shape_of(data)) shape.insert(0, fmt::format("{}, ", size));
  if (!data.type.is_struct() && data.type.lanes() > 1) shape += std::to_string(data.type.lanes());
  std::string text = fmt::format("{{'descr': {}, 'fortran_order': False, 'shape': ({}), }}",
                                 numpy_type(data.type), trim(shape));
  // Version 1 is read everywhere, but has room for less and knows no UTF-8.
  const bool plain =
      text.size() < 65000 && std::ranges::all_of(text, [](unsigned char c) { return c < 128; });
  const std::size_t length_bytes = plain ? 2 : 4;
  constexpr std::size_t alignment = 64;
  text.append(alignment - 1 - (8 + length_bytes + text.size()) % alignment, ' ').append("\n");
  const std::size_t length = text.size();
  return std::string("\x93NUMPY") + (plain ? '\1' : '\3') + '\0' +
         std::string(reinterpret_cast<const char*>(&length), length_bytes) + text;
}

struct PngWriter {
  png_structp png = nullptr;
  png_infop info = nullptr;
  ~PngWriter() { png_destroy_write_struct(&png, &info); }
};

void start_png(PngWriter& writer, Draft& draft, const Data& data, int depth) {
  const auto fail = [](png_structp, png_const_charp cause) {
    throw std::system_error(EIO, std::generic_category(),
                            std::string("cannot write a PNG file: ") + cause);
  };
  const auto write = [](png_structp png, png_bytep bytes, std::size_t size) {
    static_cast<Draft*>(png_get_io_ptr(png))->append(std::as_bytes(std::span(bytes, size)));
  };
  writer.png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, fail,
                                       [](png_structp, png_const_charp) {});
  writer.info = png_create_info_struct(writer.png);
  if (writer.info == nullptr) throw std::bad_alloc();
  png_set_write_fn(writer.png, &draft, write, [](png_structp) {});
  const std::size_t lanes = data.type.lanes();
  const int colours =
      (lanes > 2 ? PNG_COLOR_MASK_COLOR : 0) | (lanes % 2 == 0 ? PNG_COLOR_MASK_ALPHA : 0);
  const std::vector<std::size_t> shape = shape_of(data);
  png_set_IHDR(writer.png, writer.info, shape[0], shape[1], depth, colours, PNG_INTERLACE_NONE,
               PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_write_info(writer.png, writer.info);
  png_set_swap(writer.png);
}

}  // namespace

void save_npy(const Data& data, const Reader& contents, const std::string& path) {
  Draft draft(path);
  const std::string header = npy_header(data);
  draft.append(std::as_bytes(std::span(header)));
  const std::size_t size = packed_size(data.type);
  Bytes packed;
  for_chunks(data, contents, [&](std::size_t, std::span<std::byte> elements) {
    const std::size_t count = elements.size() / data.type.size;
    packed.resize(count * size);
    std::size_t offset = 0;
    for (const Member& member : data.type.members) {
      copy_strided(&packed[offset], size, &elements[member.offset], data.type.size,
                   member_bytes(member), count);
      offset += member_bytes(member);
    }
    draft.append(packed);
  });
  draft.finish();
}

bool fits_png(const Data& data) {
  const std::vector<std::size_t> shape = shape_of(data);
  return shape.size() == 2 && shape[0] <= PNG_USER_WIDTH_MAX && shape[1] <= PNG_USER_HEIGHT_MAX &&
         !data.type.is_struct() && data.type.lanes() <= 4;
}

void save_png(const Data& data, const Reader& contents, const std::string& path) {
  if (!fits_png(data)) {
    throw std::system_error(EINVAL, std::generic_category(),
                            "'" + data.name + "' is not a picture");
  }
  const Scalar scalar = data.type.members[0].scalar;
  const Scalar sample = size_of(scalar) == 1 ? Scalar::u8 : Scalar::u16;
  const Number full = highest(sample);
  const Number gain = is_float(scalar) ? full : is_normalised(data) ? full / highest(scalar) : 1;
  const std::vector<std::size_t> channels = png_channels(data);
  const std::size_t width = shape_of(data)[0];
  Draft draft(path);
  PngWriter writer;
  start_png(writer, draft, data, static_cast<int>(8 * size_of(sample)));
  Bytes row(width * channels.size() * size_of(sample));
  for_chunks(data, contents, [&](std::size_t first, std::span<std::byte> elements) {
    for (std::size_t i = 0; i < elements.size() / data.type.size; ++i) {
      const std::size_t x = (first + i) % width;
      for (std::size_t lane = 0; lane < channels.size(); ++lane) {
        const Number value =
            gain * load_number(scalar, &elements[i * data.type.size + lane * size_of(scalar)]);
        store_number(sample, value > 0 ? std::rint(std::min(value, full)) : 0,
                     &row[(x * channels.size() + channels[lane]) * size_of(sample)]);
      }
      if (x + 1 == width) png_write_row(writer.png, reinterpret_cast<png_bytep>(row.data()));
    }
  });
  png_write_end(writer.png, nullptr);
  draft.finish();
}

}  // namespace clstudy::data
