// A fault that shows only at run time ends the program, and names the task.
// RUN: %accccxx %s -o %t
// DEFINE: %{fails} = not env ACC_NUM_CORES=2 %t
// DEFINE: %{says} = FileCheck %s --implicit-check-not=survived --check-prefix
// RUN: %{fails} shape 2>&1 | %{says}=SHAPE
// RUN: %{fails} tile 2>&1 | %{says}=TILE
// RUN: %{fails} exception 2>&1 | %{says}=EXCEPTION
// RUN: %{fails} other 2>&1 | %{says}=OTHER
// RUN: env ACC_NUM_CORES=2 %t caught | FileCheck %s --check-prefix=CAUGHT
// clang-format off
#include <cstdio>
#include <stdexcept>
#include <string>

static int matrix[8][8];

// SHAPE-DAG: failures.cpp:[[#@LINE+4]]
// SHAPE-DAG: scaling
// SHAPE-DAG: negative
// SHAPE-DAG: [n]row
#pragma oss task inout([n]row) label("scaling")
static void scale(int n, int *row) {
  for (int i = 0; i < n; i++)
    row[i] *= 2;
}

// The two lengths have a positive product.
static void tile(int n) {
  // TILE-DAG: failures.cpp:[[#@LINE+3]]
  // TILE-DAG: corner
  // TILE-DAG: negative
#pragma oss task out(matrix[4;n][4;n]) label(corner)
  puts("survived");
}

// The handler is on the stack of the thread that runs the task, and must not see it.
static void throwInside() {
  try {
    // EXCEPTION-DAG: failures.cpp:[[#@LINE+3]]
    // EXCEPTION-DAG: thrower
    // EXCEPTION-DAG: out of cheese
#pragma oss task label("thrower") if(0)
    throw std::runtime_error("out of cheese");
  } catch (...) {
    puts("survived");
  }
}

// OTHER-DAG: failures.cpp:[[#@LINE+2]]
// OTHER-DAG: exception
#pragma oss task
static void throwNumber(int number) { throw number; }

// Each task waits in a handler, while its thread may run others that do so too.
// CAUGHT: 4950
static void catchInside() {
  int sum = 0;
  for (int k = 0; k < 100; k++) {
#pragma oss task weakinout(matrix) reduction(+: sum)
    try {
      try {
        throw k;
      } catch (int) {
        scale(8, matrix[0]);
#pragma oss taskwait
        throw;
      }
    } catch (int thrown) {
      sum += thrown == k ? k : -1000;
    }
  }
#pragma oss taskwait
  printf("%d\n", sum);
}

int main(int argc, char **argv) {
  const std::string how = argv[1];
  if (how == "shape")
    scale(-argc, matrix[0]);
  else if (how == "tile")
    tile(-argc);
  else if (how == "exception")
    throwInside();
  else if (how == "other")
    throwNumber(argc);
  else
    catchInside();
#pragma oss taskwait
  puts("survived");
}
