/* Tells the instantiations of a template apart, so that each runs its own plan.
   The compiler and the generated code both hash __PRETTY_FUNCTION__ with these
   functions, which are valid C++11. */
#ifndef ACCCC_INSTANTIATION_H
#define ACCCC_INSTANTIATION_H

namespace acccc_instantiation {

using Hash = unsigned long long;
using Size = decltype(sizeof(0));

constexpr bool isDigit(char C) { return C >= '0' && C <= '9'; }

/* Whether the digits at Text, no more than Most of them, end in Stop. */
constexpr bool digitsReach(const char *Text, int Step, char Stop, Size Most) {
  return isDigit(*Text)
             ? Most != 0 && digitsReach(Text + Step, Step, Stop, Most - 1)
             : *Text == Stop;
}

/* An unnamed type prints as `(lambda at f.cpp:12:5)`. Edits to the line move
   the column, so its digits do not count. A name never starts with a digit. */
constexpr bool isColumn(const char *Text) {
  return isDigit(*Text) && digitsReach(Text, 1, ')', 10) &&
         digitsReach(Text, -1, ':', 10);
}

/* FNV-1a. */
constexpr Hash mix(Hash Seed, const char *Text) {
  return isColumn(Text)
             ? Seed
             : (Seed ^ static_cast<unsigned char>(*Text)) * 0x100000001b3ULL;
}

/* Halves the text, so that the recursion stays shallow for a long name. */
constexpr Hash hashOf(const char *Text, Size Length,
                      Hash Seed = 0xcbf29ce484222325ULL) {
  return Length == 1 ? mix(Seed, Text)
                     : hashOf(Text + (Length / 2), Length - (Length / 2),
                              hashOf(Text, Length / 2, Seed));
}

} // namespace acccc_instantiation

#endif
