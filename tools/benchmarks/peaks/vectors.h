#ifndef BENCHMARKS_PEAKS_VECTORS_H
#define BENCHMARKS_PEAKS_VECTORS_H

// Chains of operations that do not wait for each other: as many as the
// registers hold. HIDE keeps a value in a register and from the optimiser.
#if defined(__aarch64__)
enum { VectorBytes = 16, Chains = 24 };
#define HIDE(Value) __asm__ volatile("" : "+w"(Value))
#else
#if defined(__AVX512F__)
enum { VectorBytes = 64, Chains = 24 };
#elif defined(__AVX__)
enum { VectorBytes = 32, Chains = 12 };
#else
enum { VectorBytes = 16, Chains = 12 };
#endif
#define HIDE(Value) __asm__ volatile("" : "+v"(Value))
#endif

#endif
