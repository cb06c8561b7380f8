#pragma acc routine seq
extern "C" int in_another_file(int x) { return x + 55; }
