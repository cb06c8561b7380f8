/* Tasks in macros and in every place of a statement, in a C89 program that
   keeps its names and lines.
   RUN: %compare -std=c89 -pedantic-errors %s | FileCheck %s
   RUN: %acccc -std=c89 -pedantic -Wall -Wextra -Wshadow -Werror -fsyntax-only %s
   RUN: rm -rf %t.d && %acccc -std=c89 --emit=%t.d %s
   RUN: %acccc -std=c89 %t.d/text.acccc.c -o %t && %t | FileCheck %s
 */
/* clang-format off */
#include <stdio.h>

#define PRAGMA(words) _Pragma(#words)
#define UPDATE(cell, value) PRAGMA(oss task inout(cell)) cell = cell * 10 + (value)
#define WAIT _Pragma("oss taskwait")
#define SIZE 2
#define shared unusable
#define firstprivate unusable

static int cells[SIZE];

static void places(int choice) {
  int i = 0;
  if (choice)
#pragma oss task inout(cells[0;SIZE])
    if (choice > 1)
      cells[0] += 1;
    else
      cells[0] += 2;
  else
    UPDATE(cells[0], 3);
  switch (choice) {
  case 0:
#pragma oss taskwait
    break;
  default:
#pragma oss task inout(cells[1]) in({cells[k], k = 0;1})
#pragma oss task inout(cells[1])
#pragma unroll
    for (i = 0; i < 5; ++i) {
      if (i == 1)
        continue;
      if (i == 3)
        goto next;
      cells[1] += i;
    next:;
    }
  }
  do
    UPDATE(cells[0], 4);
  while (0);
  if (choice)
    WAIT;
}

int main(void) {
  places(0);
  places(1);
#pragma oss task in(cells)
  printf("%d %d %s %d\n", cells[0], cells[1], __extension__ __func__, __LINE__);
  /* CHECK: 364 6 main [[#@LINE-1]]
   */
  WAIT return 0;
}
