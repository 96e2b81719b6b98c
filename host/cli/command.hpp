#pragma once

// A command described as data. The parser, the help, the man page and the shell completion all
// come from these descriptions. Each NAME_command.cpp here defines `Command NAME_command()`.

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace clstudy::cli {

struct Option {
  std::string name;   // "--window"; without dashes, a positional argument: "PATH"
  std::string value;  // what follows it, "TIME"; empty for a flag or a positional argument
  std::string help;
  bool repeatable = false;
  bool required = false;
  std::vector<std::string> choices;
  int value_count = 1;
};

// What the user typed, by Option::name.
struct Arguments {
  std::map<std::string, std::vector<std::string>> given;
  std::vector<std::string> words;  // the whole command line, without the program

  bool has(const std::string& name) const { return given.contains(name); }
  std::vector<std::string> all(const std::string& name) const {
    return has(name) ? given.at(name) : std::vector<std::string>{};
  }
  std::string get(const std::string& name, const std::string& fallback = {}) const {
    return has(name) ? given.at(name).back() : fallback;
  }
};

struct Command {
  std::string name;  // "run", or two words: "fpga import"
  std::string summary;
  std::vector<Option> options;
  std::string example;
  // Returns the exit status. An InputError exits 2 and a NoDeviceError 3.
  std::function<int(const Arguments&)> run;
  bool hidden = false;
};

std::vector<Command> all_commands();

// The whole program: parses the command line, runs the command and reports its errors.
int run_command_line(const std::vector<std::string>& words);

}  // namespace clstudy::cli
