/* For code of a compute construct that has to run on the host. Like
   <acccc/generated.h>, it includes no system header. */
#ifndef ACCCC_EXCHANGE_H
#define ACCCC_EXCHANGE_H

#ifdef __cplusplus
extern "C" {
#endif

/* A base that may lead to any held memory. */
enum { acccc_any_memory = -1 };

/* Does nothing unless base leads to held memory. Then all held memory takes on
   the device's values, and the host is this thread's device, until the end of
   the exchange. That variable starts as null. */
void acccc_exchange(void **exchange, const void *base, const char *name,
                    const char *file, int line);
/* Gives the device the results, and the host its own values again. */
void acccc_exchange_end(void **exchange);

/* Warns, once, that a region's entry was not generated at link time. Gives 0.
 */
int acccc_unlinked(const char *file, int line);

#ifdef __cplusplus
}
#endif

#endif
