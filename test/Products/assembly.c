// The kernel's loop keeps all its totals in registers.
// RUN: %acccc -march=skylake-avx512 -S %s -o - | FileCheck %s --check-prefix=WIDE
// RUN: %acccc -march=haswell -S %s -o - | FileCheck %s --check-prefix=NARROW
// RUN: %acccc -march=znver5 -S %s -DSHORTEST -o - | FileCheck %s --check-prefix=ZEN

// WIDE-LABEL: {{^}}acccc_product_{{[0-9]+}}_1_4:
// WIDE: Inner Loop Header
// WIDE-COUNT-24: vfmadd231pd {{.*}}%zmm
// WIDE-NOT: Spill
// WIDE: {{jne|jl|jb}}

// NARROW-LABEL: {{^}}acccc_product_{{[0-9]+}}_1_3:
// NARROW: Inner Loop Header
// NARROW-COUNT-12: vfmadd231pd %ymm{{[0-9]+}}, %ymm{{[0-9]+}}, %ymm
// NARROW-NOT: Spill
// NARROW: {{jne|jl|jb}}

// The sums go to the units that multiply, since the minima take the others.
// ZEN-LABEL: {{^}}acccc_product_{{[0-9]+}}_1_4:
// ZEN: Inner Loop Header
// ZEN-NOT: vaddpd
// ZEN-COUNT-24: vfmadd{{[0-9]+}}pd

void product(int n, double c[n][n], double a[n][n], double b[n][n]) {
#pragma acc kernels
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++)
#ifdef SHORTEST
        c[i][j] = a[i][k] + b[k][j] < c[i][j] ? a[i][k] + b[k][j] : c[i][j];
#else
        c[i][j] += a[i][k] * b[k][j];
#endif
}
