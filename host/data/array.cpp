#include "data/array.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstring>

#include "data/binary_file.hpp"

namespace clstudy::data {

InputFile::InputFile(std::string path, Place place)
    : path_(std::move(path)),
      place_(std::move(place)),
      file_(::open(path_.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
  struct stat status {};
  if (!file_ || ::fstat(file_.get(), &status) != 0) {
    refuse(std::string("cannot be read: ") + std::strerror(errno) +
           "; check the path, which is relative to the experiment file");
  }
  if (!S_ISREG(status.st_mode)) refuse("is not an ordinary file; name a file of data");
  size_ = static_cast<std::size_t>(status.st_size);
  if (size_ == 0) refuse("is empty; write it again");
}

void InputFile::read(std::size_t offset, std::span<std::byte> out) const {
  if (read_at(file_, offset, out)) return;
  refuse(std::string("cannot be read to its end: ") + std::strerror(errno) +
         "; leave it unchanged during the run");
}

std::string InputFile::text(std::size_t offset, std::size_t size) const {
  std::string result(std::min(size, size_ - std::min(offset, size_)), '\0');
  read(offset, std::as_writable_bytes(std::span(result)));
  return result;
}

void InputFile::refuse(const std::string& problem) const {
  throw InputError(place_, "'" + path_ + "' " + problem);
}

std::size_t item_count(const std::vector<std::size_t>& shape) {
  std::size_t count = 1;
  for (const std::size_t size : shape) count *= size;
  return count;
}

}  // namespace clstudy::data
