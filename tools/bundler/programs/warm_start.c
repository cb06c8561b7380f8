// Linked with --wrap=main into both builds of a benchmark. A tiny run comes
// first, so that neither is timed while it starts the device or loads kernels.

int benchmarkMain(int argc, char **argv) __asm__("__real_main");
int warmMain(int argc, char **argv) __asm__("__wrap_main");

int warmMain(int argc, char **argv) {
  char *tiny[] = {argv[0], "--size", "12", "--rounds", "2", 0};
  int status = benchmarkMain(sizeof tiny / sizeof *tiny - 1, tiny);
  return status != 0 ? status : benchmarkMain(argc, argv);
}
