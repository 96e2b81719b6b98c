#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/process.hpp"

namespace clstudy::test {

// A user's folder, which lasts for one test.
class Workspace {
 public:
  std::string path(const std::string& relative = {}) const;
  // Creates the folders on the way, and returns the file's path.
  std::string write(const std::string& relative, const std::string& contents) const;
  std::string read(const std::string& relative) const;
  bool exists(const std::string& relative) const;

  // Runs the built clstudy in this folder, with a cache folder that only tests use.
  ProgramOutput clstudy(const std::vector<std::string>& words, Environment environment = {}) const;

 private:
  ScratchFolder folder_;
  ScratchFolder temporary_;
};

}  // namespace clstudy::test
