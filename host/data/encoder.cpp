#include "data/encoder.hpp"

#include <fmt/core.h>

#include <cmath>

#include "base/text.hpp"

namespace clstudy::data {

Number Encoder::meaning(const Value& value) const {
  if (const auto* integer = std::get_if<std::int64_t>(&value)) return *integer;
  if (const auto* word = std::get_if<std::string>(&value)) {
    throw InputError(place, fmt::format("'{}' is a word; give a number", *word));
  }
  const double real = std::get<double>(value);
  if (!normalised) return real;
  const auto full = static_cast<double>(highest(scalar));
  const double steps = std::nearbyint(real * full);
  if (steps <= full && steps >= (is_signed(scalar) ? -full : 0)) return steps;
  throw InputError(place, fmt::format("{} is outside this image's normalised range, {} to 1.0; "
                                      "scale it, or write the stored integer without a point",
                                      to_text(value), is_signed(scalar) ? "-1.0" : "0.0"));
}

void Encoder::put(const Value& value, std::byte* to) const {
  const Number number = meaning(value);
  const Fit fit = store_number(scalar, number, to);
  if (fit == Fit::exact || fit == Fit::rounded) return;
  throw InputError(place, misfit_text(scalar, number, fit) +
                              (fit == Fit::fractional ? "; round it, or use a float type"
                                                      : "; change the number or the type"));
}

std::string misfit_text(Scalar scalar, Number number, Fit fit) {
  const std::string text = number_text(number);
  const std::string_view type = opencl_name(scalar);
  if (fit == Fit::fractional)
    return fmt::format("{} is not a whole number, as {} needs", text, type);
  if (fit == Fit::rounded) return fmt::format("{} would be rounded in {}", text, type);
  return fmt::format("{} does not fit in {}, which holds {} to {}", text, type,
                     number_text(lowest(scalar), scalar), number_text(highest(scalar), scalar));
}

Bytes encode_elements(const ElementType& type, std::span<const Value> values, bool normalised,
                      const Place& place) {
  const std::vector<Slot> slots = slots_of(type);
  const std::size_t scalars = std::max(values.size(), slots.size());
  Bytes bytes(scalars / slots.size() * type.size);
  Encoder encoder{Scalar::f32, normalised, place};
  for (std::size_t i = 0; i < scalars; ++i) {
    const Slot& slot = slots[i % slots.size()];
    encoder.scalar = slot.scalar;
    encoder.put(values[i % values.size()], &bytes[i / slots.size() * type.size + slot.offset]);
  }
  return bytes;
}

std::vector<std::byte> encode_element(const ElementType& type, std::span<const Value> values,
                                      const Place& place) {
  if (values.size() != 1 && values.size() != type.lanes()) {
    throw InputError(
        place, fmt::format("{} has {}, but got {}; give one for each, or one for all", type.name,
                           count_of(type.lanes(), "lane"), count_of(values.size(), "value")));
  }
  return encode_elements(type, values, false, place);
}

}  // namespace clstudy::data
