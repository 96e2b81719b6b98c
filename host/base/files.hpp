#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "base/descriptor.hpp"
#include "base/error.hpp"

namespace clstudy {

constexpr std::size_t default_file_limit = std::size_t{64} << 20;

// Throws InputError, at `named_at` when given, if the file is missing, unreadable or too large.
std::string read_file(const std::string& path, const Place& named_at = {},
                      std::size_t limit = default_file_limit);

// The same, without a UTF-8 byte order mark and with LF line ends.
std::string read_text_file(const std::string& path, const Place& named_at = {},
                           std::size_t limit = default_file_limit);

// Returns false, with errno set, when not everything could be written.
bool write_all(int descriptor, std::string_view bytes);

// Readers see the old contents or the new, also after a crash. Throws std::system_error.
void write_file_atomically(const std::string& path, std::string_view contents);

// A variable of the environment; empty when it is not set.
std::string environment_variable(const char* name);

std::string executable_path();

// `$XDG_CACHE_HOME/clstudy` or `~/.cache/clstudy`, created on demand. Empty if that is impossible.
std::string cache_folder();

// A private temporary folder, removed with this object. Making one also removes those that a
// killed process left behind.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::string& path() const { return path_; }

 private:
  std::string path_;
  Descriptor lock_;
};

}  // namespace clstudy
