#ifndef ACCCC_RUNTIME_DATA_POINTERS_H
#define ACCCC_RUNTIME_DATA_POINTERS_H

#include "data/Context.h"

// The pointers inside held memory. Our kernels translate the pointers that they
// load, so an attached one keeps its host value. The program's own kernels do
// not: once it has the device address of a copy, the attached pointers in that
// copy are device addresses too.
namespace acccc::runtime {

/// The address that the program may use on the device for a byte of the host's;
/// 0 if it is absent.
Address deviceAddressOf(Context &On, Address Host);
/// The same for an array's base, which may lie outside the section held.
Address deviceBaseOf(Context &On, Address Base);

// The callers of the rest have the table's lock.

/// IsFresh says that what Kept has of the host's bytes has only just been sent.
void attach(Context &On, const Origin &From, Held &Kept,
            const IntervalSet &Pointers, bool IsFresh);
void detach(Context &On, const Origin &From, Held &Kept,
            const IntervalSet &Pointers, bool Finalizes);

/// Neither side has a use for the other's value of these.
void leaveOutDevicePointers(const Held &Kept, IntervalSet &Bytes);

} // namespace acccc::runtime

#endif
