// The mistakes of a package's wrong solutions. Each has a model in `mistakes.rs`.
#pragma once
#include <cstdlib>

#include "output.h"
#include "solve.h"

// The depth at which the search gives up.
const int DEEPEST = 30;

#if BY_PARITY
bool solve() { return is_solvable(); }
#endif

bool solve_wrongly() {
#if FIRST_CASE_ONLY
  if (case_number == 1) return solve();
  flush();
  std::exit(0);
#elif SOLVED_IS_UNSOLVABLE
  return solve() && start != goal;
#elif NEVER_UNSOLVABLE
#if !BY_PARITY
  if (!solve()) path.clear();
#endif
  return true;
#elif IGNORES_BLANK_ROW
  const int rows_apart = cell_of(start, 0) / cols - cell_of(goal, 0) / cols;
  return solve() != (cols % 2 == 0 && rows_apart % 2 != 0);
#elif TOO_SHALLOW
  return solve() && static_cast<int>(path.size()) <= DEEPEST;
#else
  if (!solve()) return false;
#if COUNTS_BOARDS
  path.push_back(UP);
#elif OPPOSITE_LETTERS
  std::transform(path.begin(), path.end(), path.begin(), opposite);
#elif BACKWARDS
  std::reverse(path.begin(), path.end());
#endif
  return true;
#endif
}
