// The graph has the edges to tasks that had completed, so any number of threads
// gives the same one.
// RUN: %acccc %s -o %t
// RUN: for n in 1 2 5; do env ACC_NUM_CORES=$n ACCCC_PROFILE=%t.profile ACCCC_TRACE=%t.json %t && \
// RUN:   %show %t.profile | FileCheck %s --match-full-lines && \
// RUN:   %show %t.json | FileCheck %s --check-prefix=TRACE && \
// RUN:   FileCheck %s --check-prefix=GRAPH < %t.dot || exit 1; done
// RUN: %if graphviz %{ dot -Tsvg %t.dot | FileCheck %s --check-prefix=PICTURE %}

// GRAPH:      acccc-graph 1
// GRAPH:      t1 [label="1: write"
// GRAPH-NEXT: t2 [label="2: read"
// GRAPH-NEXT: t3 [label="3: read"
// GRAPH-NEXT: t4 [label="4: parent"
// GRAPH-NEXT: t5 [label="5: column"
// GRAPH-NEXT: t4 -> t5 [style=dotted
// GRAPH-NEXT: t6 [label="6: column"
// GRAPH-NEXT: t4 -> t6 [style=dotted
// GRAPH-NEXT: t7 [label="7: row"
// GRAPH-NEXT: t4 -> t7 [style=dotted
// GRAPH-NEXT: t8 [label="8: \"a\" \\N &amp;lt; </script>
// GRAPH-NEXT: t9 [label="9: count:
// GRAPH:      t22 [label="22: count:
// GRAPH-NEXT: -> t22 [style=dotted
// GRAPH-NEXT: t1 -> t2;
// GRAPH-NEXT: t1 -> t3;
// GRAPH-NEXT: t1 -> t4 [style=dashed];
// GRAPH-NEXT: t2 -> t4 [style=dashed];
// GRAPH-NEXT: t3 -> t4 [style=dashed];
// GRAPH-NEXT: t5 -> t7;
// GRAPH-NEXT: t6 -> t7;
// GRAPH-NEXT: t4 -> t8;
// GRAPH-NEXT: }
// PICTURE: >8: &quot;a&quot; \N &amp;lt; &lt;/script&gt;

// TRACE: arrow f x5
// TRACE: host: depth 0 task "column" x2
// TRACE: host: depth 1 region "region main:{{[0-9]+}}" x1

static int Grid[4][4], Sums[2];

// Below the third level, tasks are plain code.
static int count(int Depth) {
  int Parts[2] = {1, 1};
  for (int I = 0; I < 2 && Depth < 6; I++) {
// CHECK: task tasks.c:[[#@LINE+1]] host count calls=14
#pragma oss task shared(Parts) final(Depth >= 2)
    Parts[I] = count(Depth + 1);
  }
#pragma oss taskwait
  return Parts[0] + Parts[1];
}

int main(void) {
// CHECK-NEXT: task tasks.c:[[#@LINE+2]] host main "write" calls=1
// CHECK-NEXT: region tasks.c:[[#@LINE+3]] host main calls=1 iterations=4 bytes=16
#pragma oss task out(Grid) label("write")
  {
#pragma acc kernels
    for (int I = 0; I < 4; I++)
      Grid[I][I] = 1;
  }
#pragma oss taskwait
  for (int I = 0; I < 2; I++) {
// CHECK-NEXT: task tasks.c:[[#@LINE+1]] host main "read" calls=2
#pragma oss task in(Grid[I])out(Sums[I]) label("read")
    Sums[I] = Grid[I][I];
  }
#pragma oss task weakinout(Grid) label("parent")
  {
    for (int J = 0; J < 2; J++) {
#pragma oss task inout(Grid[0; 4][J; 1]) label("column")
      Grid[3][J] += 2;
    }
#pragma oss task inout(Grid[3]) label("row")
    Grid[3][3] += Grid[3][0] + Grid[3][1];
  }
// CHECK: task tasks.c:[[#@LINE+1]] host main "\"a\" \\N &lt; </script>\n\u00e9\ufffd" calls=1
#pragma oss task inout(Grid[3][3]) label("\"a\" \\N &lt; </script>\n\xc3\xa9\xff")
  Grid[3][3] *= 2;
#pragma oss taskwait
  return count(0) != 128 || Grid[3][3] != 10;
}
