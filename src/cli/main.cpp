// The program `pagoda`.
#include <csignal>
#include <iostream>

#include "pagoda/cli/program.hpp"

namespace pagoda {
namespace {

void declare_commands(Command& pagoda) {
  for (const auto declare :
       {declare_new, declare_solve, declare_verify, declare_reach, declare_weigh, declare_moves,
        declare_explain, declare_render, declare_export, declare_archive, declare_survey}) {
    declare(pagoda);
  }
}

}  // namespace
}  // namespace pagoda

int main(int count, char** arguments) {
  // A write past the limit on file size then fails with a message, as on a full disk.
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  const pagoda::Exit outcome =
      pagoda::run_program(count, arguments, PAGODA_VERSION, pagoda::declare_commands);
  if (!std::cout.flush()) {
    std::cerr << "pagoda: cannot write to standard output\n";
    return static_cast<int>(pagoda::Exit::bad_input);
  }
  return static_cast<int>(outcome);
}
