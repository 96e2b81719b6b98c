#include "run/measure/spool.hpp"

#include <fcntl.h>

#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "base/files.hpp"
#include "data/layout.hpp"

namespace clstudy::measure {
namespace {

[[noreturn]] void fail_on_spool(const std::string& path) {
  throw std::system_error(errno, std::generic_category(),
                          "cannot keep data in '" + path + "' (set TMPDIR to a roomier folder)");
}

void fill_spool(const Data& data, const data::Reader& source, const std::string& path) {
  const std::string draft = path + ".part";
  const Descriptor file(::open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
  data::for_chunks(data, source, [&](std::size_t, std::span<const std::byte> bytes) {
    const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    if (!write_all(file.get(), text)) fail_on_spool(path);
  });
  if (std::rename(draft.c_str(), path.c_str()) != 0) fail_on_spool(path);
}

}  // namespace

data::Reader spooled(const Data& data, const data::Reader& source, const std::string& path) {
  if (::access(path.c_str(), F_OK) != 0) fill_spool(data, source, path);
  const auto file = std::make_shared<Descriptor>(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  return [file, path, size = data.type.size](std::size_t first, std::span<std::byte> out) {
    const ssize_t count =
        ::pread(file->get(), out.data(), out.size(), static_cast<off_t>(first * size));
    if (count != static_cast<ssize_t>(out.size())) fail_on_spool(path);
  };
}

}  // namespace clstudy::measure
