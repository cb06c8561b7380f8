// RUN: %accccxx --ompss -ta=sim -fsyntax-only -Xclang -verify=versions -DVERSIONS %s
// RUN: %accccxx --ompss -ta=sim -fsyntax-only -Xclang -verify=bodies -DBODIES %s
// RUN: %accccxx --ompss -ta=multicore -fsyntax-only -Xclang -verify=cores %s
// RUN: %accccxx --ompss -ta=host -fsyntax-only -Xclang -verify=cores %s
// clang-format off
#include <vector>

void launch(const void *Data);

#pragma omp task inout([N]X) in([N]Y)
void step(int N, float *X, const float *Y, float *Z);

#if defined(VERSIONS)
void plain(int N, float *X, const float *Y, float *Z);

#pragma oss task implements(plain) // versions-error {{'implements' needs a function task, and 'plain' is none}}
void ofPlain(int N, float *X, const float *Y, float *Z);
#pragma oss task implements(step, plain) // versions-error {{'implements' takes one function}}
void ofTwo(int N, float *X, const float *Y, float *Z);
#pragma oss task implements(itself) // versions-error {{it is the same function}}
void itself(int N);
#pragma oss task implements(step) // versions-error {{'shorter' cannot implement 'step': it has another number of parameters}}
void shorter(int N, float *X);
#pragma oss task implements(step) // versions-error {{its parameter 2 has type 'double *', not 'float *'}}
void wider(int N, double *X, const float *Y, float *Z);
#pragma oss task implements(step) // versions-error {{its parameter 3 has type 'float *', not 'const float *'}}
void writer(int N, float *X, float *Y, float *Z);
#pragma oss task implements(step) inout([N]X) out([N]Z) // versions-warning {{'out([N]Z)' is ignored: a call of 'step' has the clauses of 'step'}}
void greedy(int N, float *X, const float *Y, float *Z);

namespace later {
#pragma oss task implements(step) // versions-error {{declare it in the same scope, or before that function}}
void unseen(int N, float *X, const float *Y, float *Z);
} // namespace later

#elif defined(BODIES)
struct Matrix {
  int Size;
  float *Data;
};
extern float Global[8];

#pragma oss task device(cuda) in([M->Size]M->Data) // bodies-error {{host code cannot get the device address of '[M->Size]M->Data'; give the function a parameter that points to this data}}
void behindTwo(const Matrix *M) { launch(M->Data); }
#pragma oss task device(cuda) in(V[0;4]) // bodies-error {{give the function a parameter that points to this data}}
void container(const std::vector<float> &V) { launch(V.data()); }
#pragma oss task device(cuda) in([4]M.Data) // bodies-error {{pass 'M' by value}}
void changed(Matrix &M) { launch(M.Data); M.Size = 0; }
#pragma oss task device(cuda) in(Global) // bodies-error {{pass 'Global' to the function as an argument}}
void global() { launch(Global); }
#pragma oss task device(cuda) in([4]X) inout(Global)
void orderedByGlobal(const float *X) { launch(X); }

struct Solver {
  float *Data;
  void helper();
#pragma oss task device(cuda) in([4]Data) // bodies-error {{pass 'Data' to the function as an argument}}
  void member() { launch(Data); }
#pragma oss task device(cuda) // bodies-error {{a virtual function cannot be a task for a device}}
  virtual void dynamic();
  void whole() {
#pragma oss task device(cuda) in([4]Data) // bodies-error {{point a local variable to the data}}
    { launch(Data); helper(); }
  }
};

void statements(float **Rows, float *X, int K) {
#pragma oss task device(cuda) in([4]Rows[K]) // bodies-error {{point a local variable to the data}}
  launch(Rows[K + 1]);
#pragma oss task device(cuda) in({[4]Rows[I], I = 0;K}) // bodies-error {{point a local variable to the data}}
  launch(Rows);
#pragma oss task device(cuda) auto // bodies-error {{'auto' cannot tell what host code gives to a device}}
  launch(X);
#pragma oss taskloop device(cuda)
  for (float *P = X; P < X + K; ++P) // bodies-error {{must count with an integer}}
    launch(P);
#pragma oss task device(cuda) inout([K]X) in(Global)
  {
    launch(&X[1]);
    launch(X + sizeof *X);
    X[0] = 1; // bodies-warning {{host code uses 'X[0]', but '[K]X' is in the device's memory}}
    X[1] = Global[2]; // bodies-warning {{host code uses 'Global[2]'}}
  }
#pragma oss task device(smp, cuda)
  {
#pragma oss task // bodies-error {{directive 'task' is not allowed in a task for a device}}
    step(K, X, X, X); // bodies-error {{a task for a device cannot create the task 'step'}}
#pragma oss taskwait // bodies-error {{directive 'taskwait' is not allowed in a task for a device}}
  }
}

#else
#pragma oss task device(cuda) inout([4]X) // cores-error {{this task needs a device, and '-ta' names none}}
void called(float *X) { launch(X); }
#pragma oss task device(cuda) inout([4]X)
void uncalled(float *X) { launch(X); }

void needsDevice(float *X) {
  called(X);
#pragma omp target device(cuda)
#pragma omp task inout([4]X) // cores-error {{this task needs a device}}
  launch(X);
}
#endif
