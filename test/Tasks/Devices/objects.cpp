// References, members, views, templates and scopes, in tasks for a device.
// RUN: %accccxx -std=c++20 -ta=sim -Wall -Werror %s -o %t
// RUN: env ACCCC_SIM_DEVICES=1 ACCCC_VERSIONS=device %t | FileCheck %s
// RUN: env ACCCC_SIM_DEVICES=2 ACCCC_VERSIONS=host %t | FileCheck %s
// RUN: env ACCCC_SIM_DEVICES=4 ACCCC_PLACEMENT=round-robin %t | FileCheck %s
// RUN: %bundle -std=c++20 %s
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>
#include <vector>

namespace {

int From[4] = {1, 2, 3, 4};
int To[4];

template <class T>
void move(T *Target, const T *Source, int Count) {
  if (cudaMemcpy(Target, Source, Count * sizeof(T), cudaMemcpyDeviceToDevice) !=
      cudaSuccess)
    std::abort();
}

void show(const char *What) {
#pragma oss taskwait
  std::printf("%s %d %d %d %d\n", What, To[0], To[1], To[2], To[3]);
  To[0] = To[1] = To[2] = To[3] = 0;
}

struct View {
  int Size;
  int *Data;
};

// clang-format off
#pragma oss task device(cuda) in([V.Size]V.Data) out(Array, Last)
void spread(const View &V, int (&Array)[4], int &Last, const int &Extra) {
  move(Array, V.Data, V.Size + Extra);
  move(Array + 2, V.Data, V.Size);
  move(&Last, V.Data + 1, 1);
}

template <class T> struct Span {
  T *Data;
};

#pragma oss task device(cuda) in([N]Source.Data) out([N]Target)
template <class T> void moveSpan(int N, Span<T> Source, T *Target) { move(Target, Source.Data, N); }

#pragma oss task device(smp, cuda) inout([N]X)
template <class T> void scale(int N, T *X, T By) {
  const T First = X[0];
  for (int I = 0; I < N; ++I)
    X[I] = (X[I] * By) + First;
};

namespace versions {
#pragma oss task device(cuda) implements(bump)
void bumpOnDevice(int N, int *X) {
  for (int I = 0; I < N; ++I)
    X[I] += 1;
}
} // namespace versions

#pragma oss task inout([N]X)
void bump(int N, int *X) {
  for (int I = 0; I < N; ++I)
    ++X[I];
}

#pragma oss task inout(*X)
void bump(double *X) { ++*X; }

struct Store {
  int *Data = From;
  int Own[2] = {};

  void run() {
#pragma oss task device(cuda) in([2]Data) out(Own)
    move(Own, this->Data, 2);
#pragma oss task device(cuda) in(this->Own) out(::To[1;2])
    move(::To + 1, this->Own, 2);
    add(4, To);
  }

#pragma oss task device(cuda) inout([N]X) in([N]Data)
  void add(int N, int *X) const {
    for (int I = 0; I < N; ++I)
      X[I] += Data[I];
  }

#pragma oss task implements(add) inout([N]X) in([N]Data)
  void addOnHost(int N, int *X) const {
    while (N--)
      X[N] += Data[N];
  }
};

template <class T> void throughContainer(std::vector<T> &V) {
  const int N = int(V.size());
  T Result[4];
#pragma oss task device(cuda) inout(V[0;N])
  for (int I = 0; I < N; ++I)
    V[I] *= 2;
#pragma oss task device(cuda) in([N]V.data()) out(Result)
  [&] { move(Result, V.data(), N); }();
#pragma oss taskwait
  std::printf("container %g\n", double(Result[3]));
}
// clang-format on

} // namespace

int main() {
  // CHECK: references 1 2 1 2
  // CHECK-NEXT: 2
  int Last = 0;
  const View Front{2, From};
  spread(Front, To, Last, 0);
  show("references");
  std::printf("%d\n", Last);

  // CHECK-NEXT: templates 5 8 11 14
  // CHECK-NEXT: 4.5
  double Real = 1;
  moveSpan(4, Span<int>{From}, To);
  scale(4, To, 3);
  scale(1, &Real, 2.5);
  bump(4, To);
  bump(&Real);
  show("templates");
  std::printf("%g\n", Real);

  // CHECK-NEXT: members 1 3 5 4
  Store Members;
  Members.run();
  show("members");

  // CHECK-NEXT: container 8
  // CHECK-NEXT: container 3
  std::vector<int> Whole{1, 2, 3, 4};
  std::vector<float> Halves(4, 1.5F);
  throughContainer(Whole);
  throughContainer(Halves);
}
