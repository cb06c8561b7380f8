#ifndef ACCCC_MUTATOR_TOKENS_H
#define ACCCC_MUTATOR_TOKENS_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringExtras.h"

#include <random>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" size_t LLVMFuzzerMutate(char *Data, size_t Size, size_t MostSize);

namespace acccc {

/// Changed bytes seldom get past the lexer. So three times in four, this puts
/// an expression in place of a word or a bracket's contents.
inline size_t mutateTokens(char *Data, size_t Size, size_t MostSize,
                           unsigned Seed) {
  constexpr llvm::StringLiteral Operands =
      "n k t a p q m c s x 0 1 -1 8 * : 0:n :n n: 0;n 1:4:-2 0:0 2147483648 "
      "1.5 \"s\" s.v r->p r->next->v *p &t a[:] a[0:n] x[0:4] m[0:8][0:8] "
      "m[:][k] q[0:n][0:k] w[:][:] [n]p r[0:2].n g(a[0:n]) g (n,k) n++ n=k "
      "n?k:1 sizeof(a[:]) (int)b[0:n] ({n;}) [&]{return+n;}() "
      "__sec_reduce_add(a[0:n]) __sec_implicit_index(0) {p[i],i=0;n} n/0";
  std::minstd_rand Random(Seed);
  std::string Text(Data, Size);
  if (Size == 0 || Random() % 4 == 0)
    return LLVMFuzzerMutate(Data, Size, MostSize);
  const auto IsWord = [&](size_t At) {
    return At < Size && (llvm::isAlnum(Text[At]) || Text[At] == '_');
  };
  // The first words say what kind of phrase it is.
  const size_t Start = Text.find_first_of("([", 0);
  size_t First =
      Start < Size ? Start + (Random() % (Size - Start)) : Random() % Size;
  size_t End = First;
  if (Text[First] == '(' || Text[First] == '[') {
    End = std::min(Text.find_first_of(")]", ++First), Size);
  } else {
    while (First > 0 && IsWord(First - 1))
      --First;
    while (IsWord(End))
      ++End;
  }
  const llvm::SmallVector<llvm::StringRef> Choices(llvm::split(Operands, ' '));
  Text.replace(First, End - First, Choices[Random() % Choices.size()]);
  return Text.copy(Data, MostSize);
}

} // namespace acccc

#endif
