#include "data/binary_file.hpp"

#include <fcntl.h>

#include <cerrno>
#include <system_error>

namespace clstudy::data {
namespace {

template <class Byte, class Transfer>
bool transfer_all(const Descriptor& file, std::size_t offset, std::span<Byte> bytes,
                  Transfer transfer) {
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t count = transfer(file.get(), bytes.data() + done, bytes.size() - done,
                                   static_cast<off_t>(offset + done));
    if (count == 0) errno = ENODATA;
    if (count <= 0 && errno != EINTR) return false;
    if (count > 0) done += static_cast<std::size_t>(count);
  }
  return true;
}

}  // namespace

bool read_at(const Descriptor& file, std::size_t offset, std::span<std::byte> out) {
  return transfer_all(file, offset, out, ::pread);
}

BinaryFile::BinaryFile(std::string path, Mode mode, std::string advice)
    : path_(std::move(path)), advice_(std::move(advice)) {
  const int access = mode == Mode::read ? O_RDONLY : O_RDWR;
  const int creation = mode == Mode::create ? O_CREAT | O_TRUNC : 0;
  file_ = Descriptor(::open(path_.c_str(), access | creation | O_CLOEXEC, 0666));
  if (!file_) fail(mode == Mode::read ? "read" : "write");
}

void BinaryFile::read(std::size_t offset, std::span<std::byte> out) const {
  if (!read_at(file_, offset, out)) fail("read");
}

void BinaryFile::write(std::size_t offset, std::span<const std::byte> bytes) const {
  if (!transfer_all(file_, offset, bytes, ::pwrite)) fail("write");
}

void BinaryFile::resize(std::size_t size) const {
  if (::ftruncate(file_.get(), static_cast<off_t>(size)) != 0) fail("write");
}

void BinaryFile::fail(const char* action) const {
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(),
                          std::string("cannot ") + action + " '" + path_ + "'" +
                              (advice_.empty() ? "" : " (" + advice_ + ")"));
}

}  // namespace clstudy::data
