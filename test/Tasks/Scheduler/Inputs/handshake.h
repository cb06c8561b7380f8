// Tasks that wait for each other can end only if they run at the same time. So
// these tests need no clock, except for an alarm that ends one that is stuck.
#ifndef SCHEDULER_HANDSHAKE_H
#define SCHEDULER_HANDSHAKE_H

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 120 };

static inline void post(int *count) { __atomic_fetch_add(count, 1, __ATOMIC_SEQ_CST); }

static inline int peek(const int *count) { return __atomic_load_n(count, __ATOMIC_SEQ_CST); }

static inline void awaitPosts(const int *count, int posts) {
  while (peek(count) < posts)
    usleep(200);
}

static inline void meet(int *count, int parties) {
  post(count);
  awaitPosts(count, parties);
}

// Gives a task that must not start yet the chance to do so.
static inline void linger(void) { usleep(20000); }

static inline void require(int holds, const char *condition, int line) {
  if (holds)
    return;
  fprintf(stderr, "line %d: not true: %s\n", line, condition);
  abort();
}

#define REQUIRE(condition) require(condition, #condition, __LINE__)

// The last name on stderr is that of the case that got stuck.
static inline void beginCase(const char *name) {
  fprintf(stderr, "%s\n", name);
  alarm(PATIENCE_SECONDS);
}

#define CASE(call) (beginCase(#call), call)

#endif
