#include <acccc/generated.h>

#include <cerrno>
#include <sys/mman.h>
#include <unistd.h>

bool acccc_is_readable(long Low, long High) {
  if (High <= Low)
    return true;
  const long Start = Low & -sysconf(_SC_PAGESIZE);
  // Linux checks the pages without a signal. Before 5.14, this always fails.
  const int Saved = errno;
  const bool IsReadable = madvise(reinterpret_cast<void *>(Start), High - Start,
                                  MADV_POPULATE_READ) == 0;
  errno = Saved;
  return IsReadable;
}
