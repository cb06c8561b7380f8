// A remark speaks of what the user wrote.
// RUN: %acccc -ta=sim --ignore-cost -Minfo -fsyntax-only %s 2>&1 | FileCheck %s --check-prefix=DEVICE
// RUN: %acccc -fsyntax-only %s 2>&1 | FileCheck %s
// clang-format off
struct Scale {
  float factor, offset;
};

// DEVICE-LABEL: {{^}}members:
// DEVICE: copyin(s) moves nothing: kernels take the values of its members from the host
void members(int n, float *a, struct Scale s) {
#pragma acc region copyin(s)
  for (int i = 0; i < n; i++)
    a[i] = a[i] * s.factor + s.offset;
}

// DEVICE-LABEL: {{^}}gather:
// DEVICE: Generating implicit copyin(x[bounds found at run time])
void gather(int n, float *restrict y, const float *x, const int *column) {
#pragma acc kernels
  for (int i = 0; i < n; i++)
    y[i] = x[column[i]];
}

int unseen(int);

void asserted(int n, int *a) {
#pragma acc parallel loop
  for (int i = 0; i < n; i++) // CHECK: [[#@LINE]]:3: warning: the loop runs sequentially, though its directive implies 'independent': every iteration may write 'a[0]'
    a[0] = unseen(i);
#pragma acc parallel loop independent
  for (int i = 0; i < n; i++) // CHECK: [[#@LINE]]:3: warning: 'independent' is ignored: every iteration may write 'a[0]'
    a[0] = unseen(i);
}
