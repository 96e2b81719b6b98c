#pragma once

#include <span>
#include <string>

#include "base/descriptor.hpp"

namespace clstudy::data {

// Returns false, with errno set, when `out` could not be filled.
bool read_at(const Descriptor& file, std::size_t offset, std::span<std::byte> out);

// A file that clstudy itself writes. Every failure is a std::system_error that ends in `advice`.
class BinaryFile {
 public:
  enum class Mode { create, update, read };
  BinaryFile(std::string path, Mode mode, std::string advice = {});

  void read(std::size_t offset, std::span<std::byte> out) const;
  void write(std::size_t offset, std::span<const std::byte> bytes) const;
  // What is added reads as zeros and takes no room.
  void resize(std::size_t size) const;

 private:
  [[noreturn]] void fail(const char* action) const;

  std::string path_;
  std::string advice_;
  Descriptor file_;
};

}  // namespace clstudy::data
