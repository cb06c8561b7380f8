// Each line of an input is a pragma, or a digit that stands for a statement.

#include "Compile.h"
#include "Tokens.h"

#include "llvm/ADT/StringExtras.h"

namespace {

constexpr std::array Statements = {
    "for (int i = 0; i < n; i++)",
    "for (int j = 1; j < k; j++)",
    "a[k] += b[n];",
    "for (int i = 0; i < n; i++) t += p[i] * a[i];",
    "for (int i = 0; i < 8; i++) for (int j = 0; j < 8; j++) m[i][j] = "
    "q[i][j];",
    "{",
    "}",
    "void h(int n, float *p, float **q);",
    "k = x[n]++;",
    "h(n, p, q);"};

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  std::string Body;
  for (const llvm::StringRef Line : llvm::split({Data, Size}, '\n'))
    if (!Line.empty() && llvm::isDigit(Line.front()))
      Body += std::string(Statements[Line.front() - '0']) + "\n";
    else
      Body += ("#pragma " + Line + "\n").str();
  acccc::compileStatements(Body, Size % 2 == 1, {"--ompss"});
  return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" size_t LLVMFuzzerCustomMutator(char *Data, size_t Size,
                                          size_t MostSize, unsigned Seed) {
  return acccc::mutateTokens(Data, Size, MostSize, Seed);
}
