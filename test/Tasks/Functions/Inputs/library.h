#ifndef LIBRARY_H
#define LIBRARY_H
// clang-format off

#ifndef NO_DIRECTIVES
#pragma oss task in([N]From) inout(To[0;N]) label("blend")
#endif
void blend(int N, const unsigned *From, unsigned *To);

#endif
