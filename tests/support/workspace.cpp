#include "support/workspace.hpp"

#include <filesystem>
#include <fstream>

#include "support/paths.hpp"

namespace clstudy::test {

std::string Workspace::path(const std::string& relative) const {
  return relative.empty() ? folder_.path() : folder_.path() + "/" + relative;
}

std::string Workspace::write(const std::string& relative, const std::string& contents) const {
  std::string file = path(relative);
  std::filesystem::create_directories(std::filesystem::path(file).parent_path());
  std::ofstream(file, std::ios::binary) << contents;
  return file;
}

std::string Workspace::read(const std::string& relative) const { return read_file(path(relative)); }

bool Workspace::exists(const std::string& relative) const {
  return std::filesystem::exists(path(relative));
}

ProgramOutput Workspace::clstudy(const std::vector<std::string>& words,
                                 Environment environment) const {
  std::vector<std::string> command = {build_path("clstudy")};
  command.insert(command.end(), words.begin(), words.end());
  environment.emplace("XDG_CACHE_HOME", build_path("test-cache"));
  // Timed runs that share a temporary folder take turns on a device, which tests need not.
  environment.emplace("TMPDIR", temporary_.path());
  return run_program(command, {environment, path(), "", 500});
}

}  // namespace clstudy::test
