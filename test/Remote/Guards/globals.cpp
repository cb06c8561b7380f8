// Host code on a server may use constants and libraries, but no mutable global.
// REQUIRES: mpi
// RUN: %clang -O2 -fcommon -c %S/Inputs/callee.c -o %t.callee.o
// RUN: %acccc -fPIC -shared %S/Inputs/library.c -o %t.so
// RUN: %accccxx -ta=sim -cudalib=cublas -c %s -o %t.o
// RUN: %accccxx -ta=sim -c %S/Inputs/launch.cu -o %t.launch.o
// DEFINE: %{link} = %accccxx -ta=sim -cudalib=cublas %t.o %t.launch.o %t.callee.o %t.so
// DEFINE: %{remote} = env ACCCC_SERVERS=1 ACCCC_LOCAL_DEVICES=0 %mpirun-shm -n 2
// RUN: %{link} -o %t

// On the program's own device, all of it works.
// RUN: %t allowed read written static callee library launch thread 2>&1 | FileCheck %s --check-prefixes=ALLOWED,LOCAL
// ALLOWED-DAG: two 2
// ALLOWED-DAG: table 4
// ALLOWED-DAG: allowed: 9
// LOCAL: read: 7
// LOCAL: written: 1
// LOCAL: static: 1
// LOCAL: callee: 8
// LOCAL: library: 9
// LOCAL: launch: 10
// LOCAL: thread: 7

// RUN: %{remote} %t allowed 2>&1 | FileCheck %s --check-prefix=ALLOWED
// RUN: not %{remote} %t read 2>&1 | FileCheck %s --check-prefix=READ
// RUN: not %{remote} %t written 2>&1 | FileCheck %s --check-prefix=WRITTEN
// RUN: not %{remote} %t static 2>&1 | FileCheck %s --check-prefix=STATIC
// RUN: not %{remote} %t callee 2>&1 | FileCheck %s --check-prefix=CALLEE
// RUN: not %{remote} %t library 2>&1 | FileCheck %s --check-prefix=LIBRARY
// RUN: not %{remote} %t launch 2>&1 | FileCheck %s --check-prefix=LAUNCH
// RUN: not %{remote} %t thread 2>&1 | FileCheck %s --check-prefix=THREAD

// The same without protection keys, and with other ways to link.
// RUN: not env TAKE_ALL_KEYS=1 %{remote} %t allowed read 2>&1 | FileCheck %s --check-prefixes=ALLOWED,READ
// RUN: %{link} -fuse-ld=lld -Wl,--gc-sections -o %t.lld
// RUN: not %{remote} %t.lld allowed callee 2>&1 | FileCheck %s --check-prefixes=ALLOWED,CALLEE
// RUN: %clang -fno-pic -DUSES_LIBRARY -c %S/Inputs/callee.c -o %t.callee.o
// RUN: %{link} -no-pie -o %t.copied
// RUN: not %{remote} %t.copied allowed callee 2>&1 | FileCheck %s --check-prefixes=ALLOWED,LIBRARY
// RUN: %{link} -no-pie -s -o %t.stripped
// RUN: not %{remote} %t.stripped read 2>&1 | FileCheck %s --check-prefix=STRIPPED
// STRIPPED: task 'probe': host code on a server reads what may be a mutable global{{.*}} not stripped

#include <cstdio>
#include <cstdlib>
#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <iostream>
#include <nanos_cuda.h>
#include <stdexcept>
#include <string>
#include <sys/mman.h>
#include <thread>

extern "C" {
extern int inCallee;
int fromCallee(void), fromLibrary(void), fromTable(int index);
void setInLibrary(int value);
}
extern int inLaunch;
void launchWithGlobal(double *out), launchWith(double value, double *out);

int scale = 1;
namespace tally {
long counts[5000];
}
static const char *const Words[] = {"zero", "one", "two"};

[[maybe_unused]] static const bool TookKeys = [] {
  while (std::getenv("TAKE_ALL_KEYS") && pkey_alloc(0, 0) >= 0) {
  }
  return true;
}();

static void useWhatIsAllowed(int index, double *out) {
  try {
    throw std::runtime_error(Words[index]);
  } catch (const std::exception &error) {
    std::cerr << error.what() << ' ' << std::to_string(index) << std::endl;
  }
  std::fprintf(stderr, "table %d\n", fromTable(index));
  std::fflush(stdout);
  const double one = 1, zero = 0;
  launchWith(3, out + 1);
  cublasDgemm(nanos_get_cublas_handle(), CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, 1, &one, out + 1, 1, out + 1, 1, &zero, out, 1);
}

static int countCalls() {
  static int calls;
  return ++calls;
}

static int readOnThread() {
  int value = 0;
  std::thread([&] { value = scale; }).join();
  return value;
}

static const std::string Cases[] = {"read", "written", "static", "callee", "library", "thread", "launch", "allowed"};

static int valueFor(int which) {
  switch (which) {
  case 0:
    return scale;
  case 1:
    return tally::counts[4000 + which] = 1;
  case 2:
    return countCalls();
  case 3:
    return fromCallee();
  case 4:
    return fromLibrary();
  default:
    return readOnThread();
  }
}

// READ: error: {{.*}}globals.cpp:[[#@LINE+7]]{{.*}}task 'probe': host code on a server reads the mutable global 'scale'
// WRITTEN: task 'probe': host code on a server writes the mutable global 'tally::counts'
// STATIC: task 'probe': host code on a server {{.*}} the mutable global 'countCalls()::calls'
// CALLEE: task 'probe': host code on a server reads the mutable global 'inCallee'
// LIBRARY: task 'probe': host code on a server reads the mutable global 'inLibrary'
// LAUNCH: task 'probe': host code on a server reads the mutable global 'inLaunch'
// THREAD: task 'probe'{{.*}} on a server reads the mutable global 'scale'
#pragma oss task device(cuda) out([2] out) label("probe")
static void probe(int which, double *out) {
  launchWith(0, out + 1);
  if (which == 7)
    useWhatIsAllowed(which - 5, out);
  else if (which == 6)
    launchWithGlobal(out);
  else
    launchWith(valueFor(which), out);
}

int main(int argc, char **argv) {
  scale = 7, inCallee = 8, inLaunch = 10;
  setInLibrary(9);
  for (int k = 1; k < argc; k++) {
    int which = 0;
    while (Cases[which] != argv[k])
      which++;
    double out[2];
    probe(which, out);
#pragma oss taskwait
    std::fprintf(stderr, "%s: %g\n", argv[k], out[0]);
  }
}
