// Marks that tell the tracer where a program is. See trace.c.
#ifndef FUZZ_TRACE_H
#define FUZZ_TRACE_H

#ifdef __cplusplus
extern "C" {
#endif
int traceEnterLoop(int Line, int IsOrdered);
void traceLeaveLoop(int *Unused);
int traceEnterBody(void);
void traceLeaveBody(int *Unused);
void traceInduction(const void *Start, unsigned long Bytes);
void traceUpdate(const volatile void *Start, unsigned long Bytes,
                 char Operator);
void traceReport(void);
#ifdef __cplusplus
}
#endif

// Clean-up functions also see the exits by break, goto, return and throw.
#define TRACE_LOOP(IsOrdered)                                                  \
  __attribute__((cleanup(traceLeaveLoop))) int TracedLoop =                    \
      traceEnterLoop(__LINE__, IsOrdered);
#define TRACE_BODY                                                             \
  __attribute__((cleanup(traceLeaveBody))) int TracedBody = traceEnterBody();
#define TRACE_INDUCTION(Variable) traceInduction(&(Variable), sizeof(Variable));
#define TRACE_UPDATE(Operator, ...)                                            \
  traceUpdate(&(__VA_ARGS__), sizeof(__VA_ARGS__), Operator);
#define TRACE_UPDATE_END traceUpdate(0, 0, 0);

#endif
