#include "base/error.hpp"

#include <utility>

namespace clstudy {

std::string Place::text() const {
  std::string result = file;
  if (line > 0) result += ":" + std::to_string(line);
  if (line > 0 && column > 0) result += ":" + std::to_string(column);
  return result;
}

InputError::InputError(Place place, std::string message)
    : std::runtime_error(place.file.empty() ? message : place.text() + ": " + message),
      place_(std::move(place)),
      message_(std::move(message)) {}

}  // namespace clstudy
