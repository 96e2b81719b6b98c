#include "run/measure/arena.hpp"

#include <fmt/core.h>

#include "base/host.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "data/layout.hpp"
#include "run/measure/spool.hpp"

namespace clstudy::measure {

Arena::Arena(Device& device, const Case& plan, std::string scratch)
    : device_(device), plan_(plan), scratch_(std::move(scratch)), slots_(plan.data.size()) {}

Slot Arena::slot(const std::string& name) const {
  return static_cast<Slot>(plan_.find_data(name) - plan_.data.data());
}

// CPU runtimes grant any allocation, and the process dies when it touches the pages.
void Arena::check_room(const std::vector<Slot>& fresh) const {
  const DeviceInfo& info = device_.info();
  const auto refuse = [&](const std::string& what, double needed, const char* limit, double room) {
    if (needed <= room) return;
    throw VariantError(Status::launch_failed,
                       device_.error_prefix(Misuse::allocation) +
                           fmt::format("{} needs {}, but {} is {}; use a smaller size", what,
                                       format_bytes_beside(needed, room), limit,
                                       format_bytes_beside(room, needed)));
  };
  double added = 0;
  for (const Slot slot : fresh) {
    const auto bytes = static_cast<double>(data(slot).bytes());
    refuse("'" + data(slot).name + "'", bytes, "the largest buffer in the device's memory",
           static_cast<double>(info.max_allocation));
    added += data(slot).is_restored() ? 2 * bytes : bytes;
  }
  refuse("the data", allocated_bytes_ + added, "the device's memory",
         static_cast<double>(info.global_memory));
  if (info.shares_host_memory) {
    refuse("the data", added, "the host's free memory", static_cast<double>(available_memory()));
  }
}

void Arena::provide(const std::vector<Slot>& slots) {
  std::vector<Slot> fresh = slots;
  std::erase_if(fresh, [&](Slot slot) { return slots_[slot].memory.has_value(); });
  check_room(fresh);
  for (const Slot slot : fresh) {
    Allocation& allocation = slots_[slot];
    if (data(slot).is_restored()) {
      allocation.pristine = device_.allocate(data(slot));
      upload(slot, *allocation.pristine, initial(slot));
      allocation.intact = true;
    }
    allocation.memory = device_.allocate(data(slot));
    allocated_bytes_ += static_cast<double>(data(slot).bytes()) * (allocation.pristine ? 2 : 1);
  }
}

void Arena::upload(Slot slot, MemoryId memory, const data::Reader& source) {
  data::for_chunks(data(slot), source, [&](std::size_t first, std::span<const std::byte> bytes) {
    device_.write(memory, first, bytes);
  });
}

void Arena::reset(const std::vector<Slot>& slots, data::Poison poison) {
  for (const Slot slot : slots) {
    if (data(slot).is_poisoned()) {
      upload(slot, memory(slot), data::poison(data(slot), poison));
    } else if (!slots_[slot].intact) {
      upload(slot, slots_[slot].pristine.value_or(memory(slot)), initial(slot));
      slots_[slot].intact = true;
    }
  }
  restore(slots);
  device_.finish();
}

void Arena::restore(const std::vector<Slot>& slots) {
  for (const Slot slot : slots) {
    if (const auto& pristine = slots_[slot].pristine) device_.copy(*pristine, memory(slot));
  }
}

MemoryId Arena::spare(Slot slot) {
  std::optional<MemoryId>& spare = slots_[slot].spare;
  if (!spare) spare = device_.allocate(data(slot));
  return *spare;
}

std::optional<std::size_t> Arena::find_change(Slot slot) {
  const auto changed = data::first_difference(data(slot), initial(slot), contents(memory(slot)));
  if (changed) slots_[slot].intact = false;
  return changed;
}

void Arena::replace(Slot slot, data::Reader contents) {
  Allocation& allocation = slots_[slot];
  if (!contents && !allocation.replacement) return;
  allocation.replacement = std::move(contents);
  allocation.intact = false;
  if (!allocation.host_copy.empty()) initial(slot)(0, allocation.host_copy);
}

data::Reader Arena::initial(Slot slot) {
  return slots_[slot].replacement ? slots_[slot].replacement : planned(slot);
}

data::Reader Arena::planned(Slot slot) {
  data::Reader& reader = slots_[slot].planned;
  if (reader) return reader;
  const Data& original = *plan_.find_data(data(slot).identity());
  const Fill fill = original.init.value_or(Fill{});
  reader = data::contents(original, fill, plan_.params, plan_.seed);
  if (!data::is_quick(fill)) {
    reader = spooled(original, reader, scratch_ + "/initial-" + file_name_for(original.name));
  }
  return reader;
}

std::span<const std::byte> Arena::host_copy(Slot slot) {
  std::vector<std::byte>& bytes = slots_[slot].host_copy;
  if (bytes.empty()) {
    bytes.resize(data(slot).bytes());
    initial(slot)(0, bytes);
  }
  return bytes;
}

data::Reader Arena::contents(MemoryId memory) {
  return [this, memory](std::size_t first, std::span<std::byte> out) {
    device_.read(memory, first, out);
  };
}

}  // namespace clstudy::measure
