// Jumps, volatile, type punning, and stores that change a loop's bound.
// RUN: %compare %s
// RUN: %expect --ignore-cost %s
#include "../Support/cases.h"

typedef union {
  int whole[N];
  float real[N];
  short half[2 * N];
} Pun;
typedef struct {
  int count, at[N];
} List;

static Pun pun;
static List list;
static int limit;
static volatile int ticks;
static struct {
  unsigned low : 3, high : 5;
} bits[N];

static int breaks(int n) {
  int i;
#pragma acc region
  for (i = 0; i < n; i++) { // says: !parallelizable | potential early exits
    if (A[i] == 50)
      break;
    B[i] += 1;
  }
  return i;
}

static int returns(int n) {
#pragma acc region
  for (int i = 0; i < n; i++) { // says: !parallelizable | Loop not vectorized/parallelized
    if (A[i] == 50)
      return i;
    B[i] += 1;
  }
  return -1;
}

static int jumps_out(int n) {
  int i;
#pragma acc region
  for (i = 0; i < n; i++) { // says: !parallelizable | Loop not vectorized/parallelized
    if (A[i] == 50)
      goto done;
    B[i] += 1;
  }
  i = -1;
done:
  return i;
}

static void jumps_within(int n) {
#pragma acc region
  for (int i = 0; i < n; i++) { // says: parallelizable
    if (A[i] < 0)
      continue;
    for (int j = 0; j < 9; j++) {
      if (C[i + j] == 0)
        break;
      if (C[i + j] == 1)
        goto next;
      B[i] += j;
    }
    switch (K[i] % 4) {
    case 0:
      break;
    default:
      B[i] *= 2;
    }
  next:;
  }
}

static void volatile_counter(int n) {
#pragma acc region
  for (int i = 0; i < n; i++) { // says: !parallelizable | volatile
    ticks++;
    A[i] += 1;
  }
}

static void volatile_elements(int n, volatile int *a) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: !parallelizable | volatile
    a[i] = i;
}

static void volatile_bound(void) {
#pragma acc region
  for (int i = 0; i < ticks; i++) // says: !parallelizable
    A[i] += 1;
}

static void same_place_in_union(int n) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    pun.real[i] = pun.whole[i];
}

static void next_place_in_union(int n, Pun *p) {
#pragma acc region
  for (int i = 1; i < n; i++) // says: !parallelizable
    p->real[i] = p->whole[i - 1] % 1000 + i;
}

static void other_width_in_union(int n) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: !parallelizable
    pun.whole[i] = pun.half[i] + i;
}

static void bytes_into_words(int n, int *to, const unsigned char *from) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable | alternate versions
    to[i] = from[i] + 1;
}

static void misaligned_bytes(int n, char *to, const char *from) {
#pragma acc region
  for (int i = 0; i < n; i++) { // says: parallelizable
    int word;
    memcpy(&word, from + 4 * i, 4);
    word ^= i;
    memcpy(to + 4 * i, &word, 4);
  }
}

static void bit_fields(int n) {
#pragma acc region
  for (int i = 1; i < n; i++) // says: Loop
    bits[i].low = bits[i - 1].high + i, bits[i].high = i;
}

static void packed_bits(int n, unsigned *set) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: Loop
    set[i / 32] ^= (unsigned)(K[i] & 1) << i % 32;
}

static void bound_behind_pointer(const int *n, int *a) {
#pragma acc region
  for (int i = 0; i < *n; i++) // says: parallelizable
    a[i] = 2000 - i;
}

static void global_bound(int *a) {
#pragma acc region
  for (int i = 0; i < limit; i++) // says: Loop
    a[i] = 0;
}

static void bound_in_struct(const List *l, char *bytes) {
#pragma acc region
  for (int i = 0; i < l->count; i++) // says: parallelizable
    bytes[i] = 0;
}

static void inner_bound(int n, const int *m, int *a) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    for (int j = 0; j < *m; j++)
      a[i * SIDE + j] = 50 - i % 9;
}

static void changes_own_base(int n, char **base) {
#pragma acc region
  for (int i = 0; i < n; i++) // says: parallelizable
    (*base)[i] = 0;
}

static void bound_assigned(int n) {
#pragma acc region
  for (int i = 0; i < n; i++) { // says: !parallelizable | not countable
    A[i] += 1;
    n -= K[i] & 1;
  }
}

// The first store clears the low byte of the pointer itself.
static void point_at_self(void) {
  static _Alignas(256) char *table[64];
  memset(table, 1, sizeof table);
  table[2] = (char *)&table[2];
  changes_own_base(10, &table[2]);
  show_bytes(table, 16), show_bytes(table + 3, 64);
}

int main(void) {
  ALONE(A[900] = A[4000] = 50, show(breaks(N)));
  ALONE(A[900] = A[4000] = 50, show(returns(N)));
  ALONE(A[900] = A[4000] = 50, show(jumps_out(N)));
  ALONE(show(breaks(N)), show(returns(N)), show(jumps_out(N)));
  SHARED(jumps_within(N));
  ALONE(volatile_counter(N), show(ticks));
  ALONE(volatile_elements(N, I));
  ALONE(volatile_bound());
  SHARED(memcpy(&pun, I, sizeof pun), same_place_in_union(N), SHOW(pun));
  ALONE(next_place_in_union(N, &pun), SHOW(pun));
  ALONE(other_width_in_union(N), SHOW(pun));
  SHARED(bytes_into_words(N, I, (unsigned char *)J));
  ALONE(bytes_into_words(N, I, (unsigned char *)I));
  ALONE(bytes_into_words(N, I, (unsigned char *)(I + N) - 1));
  SHARED(misaligned_bytes(N, (char *)I + 1, (char *)J + 2));
  ALONE(misaligned_bytes(N, (char *)I + 1, (char *)I));
  EITHER(bit_fields(N), SHOW(bits));
  EITHER(packed_bits(N, (unsigned *)I));
  SHARED(I[N] = N, bound_behind_pointer(I + N, I));
  ALONE(I[700] = N, bound_behind_pointer(I + 700, I));
  SHARED(limit = N, global_bound(I));
  ALONE(limit = N, global_bound(&limit), show(limit));
  SHARED(list.count = N, bound_in_struct(&list, (char *)I));
  ALONE(list.at[0] = -1, bound_in_struct(&list, (char *)&list), SHOW(list));
  SHARED(J[0] = 90, inner_bound(70, J, I));
  ALONE(I[2010] = 90, inner_bound(70, I + 2010, I));
  SHARED(changes_own_base(N, &(char *){(char *)I}));
  ALONE(point_at_self());
  ALONE(bound_assigned(N));
}
