void hold(int *x, int n) {
#pragma acc enter data copyin(x[ : n])
}
