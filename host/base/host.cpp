#include "base/host.hpp"

#include <sched.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <ctime>
#include <fstream>

#include "base/hash.hpp"
#include "base/text.hpp"

namespace clstudy {
namespace {

// What follows `key` and its separator on the first line that starts with it.
std::string value_in(const std::string& path, std::string_view key = {}) {
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    if (!line.starts_with(key)) continue;
    const std::size_t start = line.find_first_not_of(" \t:=\"", key.size());
    if (start == line.npos) return {};
    return line.substr(start, line.find_last_not_of(" \"") + 1 - start);
  }
  return {};
}

std::uint64_t number_in(const std::string& path, std::string_view key = {}) {
  return std::strtoull(value_in(path, key).c_str(), nullptr, 10);
}

utsname kernel_names() {
  utsname names{};
  ::uname(&names);
  return names;
}

}  // namespace

std::string system_name() {
  const std::string distribution = value_in("/etc/os-release", "PRETTY_NAME");
  const std::string release = split(kernel_names().release, '-').front();
  return distribution + (distribution.empty() ? "Linux " : ", Linux ") + release;
}

std::string cpu_name() {
  const std::string name = value_in("/proc/cpuinfo", "model name");
  return name.empty() ? kernel_names().machine : name;
}

std::uint64_t core_count() {
  cpu_set_t allowed;
  if (::sched_getaffinity(0, sizeof(allowed), &allowed) == 0) return CPU_COUNT(&allowed);
  return ::sysconf(_SC_NPROCESSORS_ONLN);
}

bool may_use_every_core() {
  cpu_set_t allowed;
  if (::sched_getaffinity(0, sizeof(allowed), &allowed) != 0) return false;
  for (long core = ::sysconf(_SC_NPROCESSORS_ONLN); core-- > 0;) {
    if (!CPU_ISSET(core, &allowed)) return false;
  }
  return true;
}

std::uint64_t total_memory() { return ::sysconf(_SC_PHYS_PAGES) * ::sysconf(_SC_PAGESIZE); }

std::uint64_t available_memory() {
  const std::uint64_t reported = number_in("/proc/meminfo", "MemAvailable") * 1024;
  const std::uint64_t free = reported > 0 ? reported : total_memory();
  const std::string group = "/sys/fs/cgroup" + value_in("/proc/self/cgroup", "0::");
  const std::uint64_t limit = number_in(group + "/memory.max");
  const std::uint64_t used = number_in(group + "/memory.stat", "anon ");
  return limit > 0 ? std::min(free, limit - std::min(limit, used)) : free;
}

std::uint64_t cpu_cache_size() {
  std::uint64_t largest = 0;
  for (const char level : {'0', '1', '2', '3', '4'}) {
    const std::string folder = std::string("/sys/devices/system/cpu/cpu0/cache/index") + level;
    largest = std::max(largest, number_in(folder + "/size") * 1024);
  }
  return largest;
}

std::string machine_id() {
  return content_hash(value_in("/etc/machine-id") + kernel_names().nodename).substr(0, 8);
}

std::string timestamp() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  std::array<char, 32> text{};
  std::strftime(text.data(), text.size(), "%FT%TZ", ::gmtime_r(&now, &parts));
  return text.data();
}

}  // namespace clstudy
