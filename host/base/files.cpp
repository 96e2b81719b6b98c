#include "base/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <system_error>

#include "base/text.hpp"
#include "base/units.hpp"

namespace clstudy {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view scratch_prefix = "clstudy-scratch-";

Descriptor lock_folder(const std::string& path) {
  Descriptor folder(::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
  if (folder && ::flock(folder.get(), LOCK_EX | LOCK_NB) == 0) return folder;
  return Descriptor();
}

// A folder's lock dies with its owner, so one that can be locked is abandoned.
void remove_abandoned_scratch(const fs::path& parent) {
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(parent, ignored)) {
    if (!entry.path().filename().string().starts_with(scratch_prefix)) continue;
    if (const Descriptor lock = lock_folder(entry.path())) fs::remove_all(entry.path(), ignored);
  }
}

}  // namespace

std::string read_file(const std::string& path, const Place& named_at, std::size_t limit) {
  const auto failure = [&](const std::string& cause) {
    return InputError(named_at, fmt::format("cannot read '{}': {}", path, cause));
  };
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) throw failure(fmt::format("{}; check the path", std::strerror(errno)));
  std::string contents;
  std::array<char, 1 << 16> block{};
  while (const ssize_t count = ::read(file.get(), block.data(), block.size())) {
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) throw failure(std::strerror(errno));
    contents.append(block.data(), static_cast<std::size_t>(count));
    if (contents.size() > limit) {
      throw failure("it is larger than the limit of " + format_bytes(static_cast<double>(limit)));
    }
  }
  return contents;
}

std::string read_text_file(const std::string& path, const Place& named_at, std::size_t limit) {
  const std::string bytes = read_file(path, named_at, limit);
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
    throw InputError({path, 1, 1}, "this file is UTF-16; save it as UTF-8");
  }
  const std::size_t start = bytes.starts_with("\xef\xbb\xbf") ? 3 : 0;
  return replace_all(replace_all(std::string_view(bytes).substr(start), "\r\n", "\n"), "\r", "\n");
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
  }
  return true;
}

void write_file_atomically(const std::string& path, std::string_view contents) {
  const std::string draft = path + ".part";
  const Descriptor file(::open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (file && write_all(file.get(), contents) && ::fsync(file.get()) == 0 &&
      ::rename(draft.c_str(), path.c_str()) == 0) {
    return;
  }
  const int cause = errno;
  ::unlink(draft.c_str());
  throw std::system_error(cause, std::generic_category(), "cannot write '" + path + "'");
}

std::string environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::string executable_path() { return fs::read_symlink("/proc/self/exe"); }

std::string cache_folder() {
  std::string parent = environment_variable("XDG_CACHE_HOME");
  const std::string home = environment_variable("HOME");
  if (parent.empty() && home.empty()) return {};
  if (parent.empty()) parent = home + "/.cache";
  const std::string folder = parent + "/clstudy";
  std::error_code ignored;
  fs::create_directories(folder, ignored);
  return ::access(folder.c_str(), W_OK) == 0 ? folder : "";
}

ScratchFolder::ScratchFolder() {
  const std::string chosen = environment_variable("TMPDIR");
  const fs::path parent = fs::absolute(chosen.empty() ? "/tmp" : chosen);
  remove_abandoned_scratch(parent);
  // Another process can take a new folder for abandoned before it is locked.
  while (!lock_ || !fs::exists(path_)) {
    path_ = parent / (std::string(scratch_prefix) + "XXXXXX");
    if (::mkdtemp(path_.data()) == nullptr) {
      throw InputError(fmt::format("cannot make a temporary folder in '{}': {}; set TMPDIR",
                                   parent.string(), std::strerror(errno)));
    }
    lock_ = lock_folder(path_);
    if (!lock_ && errno != EWOULDBLOCK && errno != ENOENT) break;  // No locks on this file system.
  }
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace clstudy
