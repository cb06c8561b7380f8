// The loops of a run-time check are not calls of the loop that it guards.
// RUN: %acccc -Minfo=accel %s -o %t 2>&1 | FileCheck %s --check-prefix=PLAN
// PLAN: Run-time check: the iterations use different parts of
// RUN: for n in 1 2; do env ACC_NUM_CORES=$n ACCCC_PROFILE=%t.json %t && \
// RUN:   %show %t.json | FileCheck %s || exit 1; done

enum { Height = 300,
       Length = 500 };
static float Image[Height * Length];
static int Order[Height];

__attribute__((noinline)) static void brighten(int Count, const int *Rows, int Width, float *Picture) {
// CHECK: region inspected.c:[[#@LINE+2]] host brighten calls=4 iterations=600000
// CHECK: loop inspected.c:[[#@LINE+2]] host brighten calls=4 iterations=600000
#pragma acc kernels
  for (int R = 0; R < Count; R++) {
    const int Start = Rows[R] * Width;
    float *Row = Picture + Start;
    for (int X = 0; X < Width; X++)
      Row[X] = Row[X] / 2 + 1;
  }
}

int main(void) {
  for (int I = 0; I < Height; I++)
    Order[I] = I * 7 % Height;
  for (int Pass = 0; Pass < 4; Pass++)
    brighten(Height, Order, Length, Image);
  return Image[Length] != 1.875F;
}
