// An input is the body of a function, in array notation.

#include "Compile.h"
#include "Tokens.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  acccc::compileStatements({Data, Size}, Size % 2 == 1, {"-fcilkplus"});
  return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" size_t LLVMFuzzerCustomMutator(char *Data, size_t Size,
                                          size_t MostSize, unsigned Seed) {
  return acccc::mutateTokens(Data, Size, MostSize, Seed);
}
