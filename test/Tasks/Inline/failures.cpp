// What only shows at run time ends the program, and names the directive.
// RUN: %accccxx -w %s -o %t
// RUN: not %t standard 2>&1 | FileCheck --check-prefix=STANDARD %s
// RUN: not %t other 2>&1 | FileCheck --check-prefix=OTHER %s
// RUN: not %t negative 2>&1 | FileCheck --check-prefix=NEGATIVE %s
// RUN: not %t zero 2>&1 | FileCheck --check-prefix=ZERO %s
// clang-format off
#include <stdexcept>

int main(int Count, char **Words) {
  int Values[4] = {};
  const char Choice = Words[1][0];
  // STANDARD-DAG: failures.cpp:[[#@LINE+4]]
  // STANDARD-DAG: solve tile
  // STANDARD-DAG: no pivot
  // OTHER: failures.cpp:[[#@LINE+1]]
#pragma oss task label("solve" " tile")
  if (Choice == 's')
    throw std::runtime_error("no pivot");
  else if (Choice == 'o')
    throw 1;
#pragma oss taskwait
  // ZERO: the step of an iterator is zero
#pragma oss task in({Values[I], I = 0;4:Choice != 'z'})
  {}
  // NEGATIVE: Values[0;Count - 3]
#pragma oss task in(Values[0;Count - 3])
  {}
}
