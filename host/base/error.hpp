#pragma once

#include <stdexcept>
#include <string>

namespace clstudy {

enum ExitStatus : int {
  exit_ok = 0,
  exit_failed = 1,
  exit_bad_input = 2,
  exit_no_device = 3,
  exit_interrupted = 130,
};

// A position in a user's file. Lines and columns count from 1; 0 is unknown.
struct Place {
  std::string file;
  int line = 0;
  int column = 0;

  // "file:line:column", without the parts that are unknown.
  std::string text() const;
};

// Something that the user must change. The message names the cause and the fix. Exits 2.
class InputError : public std::runtime_error {
 public:
  explicit InputError(const std::string& message) : InputError(Place{}, message) {}
  InputError(Place place, std::string message);

  const Place& place() const { return place_; }
  // `what()` without the place.
  const std::string& message() const { return message_; }

 private:
  Place place_;
  std::string message_;
};

// No OpenCL device can be used. Exits 3.
class NoDeviceError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace clstudy
