#include "base/hash.hpp"

#include <fmt/core.h>

#include <boost/uuid/detail/sha1.hpp>
#include <fstream>

#include "base/error.hpp"

namespace clstudy {
namespace {

using Sha1 = boost::uuids::detail::sha1;

std::string hex_digest(Sha1& sha) {
  Sha1::digest_type digest;
  sha.get_digest(digest);
  std::string text;
  // The digest is in words or in bytes, depending on Boost's version.
  for (const auto part : digest) text += fmt::format("{:0{}x}", part, 2 * sizeof(part));
  return text;
}

}  // namespace

std::string content_hash(std::string_view bytes) {
  Sha1 sha;
  sha.process_bytes(bytes.data(), bytes.size());
  return hex_digest(sha);
}

std::string file_hash(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  Sha1 sha;
  std::string block(std::size_t{1} << 16, '\0');
  while (file) {
    file.read(block.data(), static_cast<std::streamsize>(block.size()));
    sha.process_bytes(block.data(), static_cast<std::size_t>(file.gcount()));
  }
  if (!file.eof()) throw InputError({path}, "cannot read this file; check its path and rights");
  return hex_digest(sha);
}

}  // namespace clstudy
