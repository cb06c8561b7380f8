#ifndef ACCCC_DEVICE_MEMORY_CUH
#define ACCCC_DEVICE_MEMORY_CUH

#include <acccc/device/basics.cuh>

// Memory that may be accessed with other types, and need not be aligned.
template <class T> ACCCC_DEVICE T acccc_load(const void *address) {
  T value;
  if (reinterpret_cast<unsigned long>(address) % alignof(T) == 0)
    memcpy(&value, __builtin_assume_aligned(address, alignof(T)), sizeof value);
  else
    memcpy(&value, address, sizeof value);
  return value;
}

template <class T> ACCCC_DEVICE void acccc_store(void *address, T value) {
  if (reinterpret_cast<unsigned long>(address) % alignof(T) == 0)
    memcpy(__builtin_assume_aligned(address, alignof(T)), &value, sizeof value);
  else
    memcpy(address, &value, sizeof value);
}

// A host address on the device, by the table of acccc_span_table(). One that is
// in no span is a device address already.
ACCCC_DEVICE void *acccc_translate(const void *table, const void *address) {
  const unsigned long *words = static_cast<const unsigned long *>(table);
  const unsigned long at = reinterpret_cast<unsigned long>(address);
  for (unsigned long first = 0, end = words[0]; first < end;) {
    const unsigned long middle = (first + end) / 2;
    const unsigned long *span = words + 1 + 3 * middle;
    if (at < span[0])
      end = middle;
    else if (at >= span[1])
      first = middle + 1;
    else
      return reinterpret_cast<void *>(at + span[2]);
  }
  return const_cast<void *>(address);
}

#endif
