#pragma acc routine seq
int square(int Value) { return Value * Value; }
