void count(long *Counter) {
#pragma acc atomic
  *Counter += 1;
}
