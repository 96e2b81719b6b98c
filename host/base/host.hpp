#pragma once

// Facts about this machine.

#include <cstdint>
#include <string>

namespace clstudy {

// "Debian GNU/Linux 12 (bookworm), Linux 6.1.0"
std::string system_name();
std::string cpu_name();
// The cores that this process may run on.
std::uint64_t core_count();
// Whether those are all that the machine has, and are numbered from 0 without a gap.
bool may_use_every_core();
std::uint64_t total_memory();
// What can be allocated without swapping, within this process's control group.
std::uint64_t available_memory();
// The size of the last cache level; 0 when it is not known.
std::uint64_t cpu_cache_size();
// Tells this machine from others without naming it.
std::string machine_id();
// Now, in ISO 8601 and UTC.
std::string timestamp();

}  // namespace clstudy
