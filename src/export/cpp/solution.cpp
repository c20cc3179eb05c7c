// A solution: reads each case, solves it, and writes the answer.
#include "cases.h"
#include "solve.h"
#include "output.h"
#if HAS_MISTAKE
#include "mistakes.h"
#endif

int main() {
  while (read_case()) {
#if SPACED
    if (case_number > 1) out += '\n';
#endif
#if HAS_MISTAKE
    if (solve_wrongly()) {
#elif BY_PARITY
    if (is_solvable()) {
#else
    if (solve()) {
#endif
      write_solved();
    } else {
      write_unsolved();
    }
    out += '\n';
    if (out.size() > 1 << 16) flush();
  }
  flush();
  return 0;
}
