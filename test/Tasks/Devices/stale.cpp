// Whatever a body of regions reads, it is what the last task wrote on a device,
// and never the host's stale original.
// RUN: %clangxx -w %s -o %t.plain && %t.plain > %t.expected
// RUN: %accccxx -ta=sim -w %s -o %t
// RUN: env ACCCC_SIM_DEVICES=1 %t | diff - %t.expected
// RUN: env ACCCC_SIM_DEVICES=4 ACCCC_PLACEMENT=round-robin %t | diff - %t.expected
// RUN: %bundle -w %s
// RUN: %if mpi %{ env ACCCC_SERVERS=2 ACCCC_LOCAL_DEVICES=0 ACCCC_PLACEMENT=round-robin %mpirun-shm -n 3 %t | diff - %t.expected %}
#include <array>
#include <cstdio>
#include <cstring>

namespace {

constexpr int N = 8;

struct Settings {
  int Count;
  int Values[N];
};

int Data[N];
int Total;

void show(const char *What, const int *Values) {
#pragma oss taskwait
  std::printf("%s", What);
  for (int I = 0; I < N; ++I)
    std::printf(" %d", Values[I]);
  std::printf(" %d\n", Total);
}

// clang-format off
#pragma oss task device(cuda) inout([Count]X)
void raise(int Count, int *X) {
  while (Count--)
    *X++ += Count + 1;
}

#pragma oss task device(cuda) inout(*S)
void byPointer(Settings *S) {
  for (int I = 0; I < S->Count; ++I)
    S->Values[I] += S->Count;
  ++S->Count;
}

#pragma oss task device(cuda) inout(S, Total)
void byReference(Settings &S) {
  for (int I = 0; I < S.Count; ++I)
    Total += ++S.Values[I];
}

void bounds() {
  Settings S{2, {}};
  raise(1, &S.Count);
  byPointer(&S);
  byPointer(&S);
  raise(1, &Total);
  byReference(S);
  raise(1, &S.Count);
#pragma oss task device(cuda) in(S.Count) inout(S.Values, [1]&Total)
  for (int I = 0; I < S.Count; ++I)
    S.Values[I] += Total++;
  raise(1, &Total);
  show("bounds", S.Values);
}

struct Object {
  int Count = 2;
  std::array<int, N> Values{};

#pragma oss task device(cuda) inout(*this)
  void grow() {
    for (int I = 0; I < Count; ++I)
      Values[I] += Count;
    ++Count;
  }
};

void members() {
  Object O;
  raise(1, &O.Count);
  O.grow();
  O.grow();
  raise(N, O.Values.data());
  O.grow();
  show("members", O.Values.data());
}

void reverse(int *X) {
  const int First = X[0];
#pragma acc kernels
  for (int I = 0; I < N; ++I)
    X[I] = First - X[I];
}

void halve(int Count, int *X) {
  std::fprintf(stderr, "halving %d\n", Count);
#pragma acc kernels
  for (int I = 0; I < Count; ++I)
    X[I] /= 2;
}

#pragma oss task device(cuda) inout([N]X)
void withScratch(int *X) {
  int Scratch[N];
  std::memcpy(Scratch, X, sizeof Scratch);
  for (int I = 0; I < N; ++I)
    X[I] = int((long double)Scratch[N - 1 - I] * 2);
  std::memset(X, 0, sizeof *X);
}

void statements(int *Alias) {
  raise(N, Data);
#pragma oss task device(cuda) inout([N]Alias)
  for (int I = 0; I < Data[N - 1] + 3; ++I)
    Data[I] += 5;
  withScratch(Data);
  [&] {
#pragma oss task device(cuda) inout(Data)
    for (int &Each : Data)
      Each += 1;
  }();
#pragma oss task device(cuda) inout(Data)
  {
#pragma acc parallel loop
    for (int I = 0; I < N; ++I)
      Data[I] *= 3;
  }
#pragma oss task device(cuda) inout(Data)
  reverse(Data);
#pragma oss task device(cuda) inout(Data)
  halve(3, &Data[2]);
  show("statements", Data);
}
// clang-format on

} // namespace

int main() {
  bounds();
  members();
  statements(Data);
}
