#include "cli/command.hpp"

int main(int argc, char** argv) { return clstudy::cli::run_command_line({argv + 1, argv + argc}); }
