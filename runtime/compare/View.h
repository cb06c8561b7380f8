#ifndef ACCCC_RUNTIME_COMPARE_VIEW_H
#define ACCCC_RUNTIME_COMPARE_VIEW_H

#include "compare/Element.h"
#include "data/Context.h"

namespace acccc::runtime::compare {

/// A part of a page that a device holds.
struct HeldPart {
  Range Bytes;
  bool IsExposed = false;
};

/// Memory as a region sees it: the device's copy of what is held, and the
/// host's of the rest. It changes neither, and its copies are in no profile.
class View {
public:
  /// On is null for a region on the host.
  View(Context *On, Queue Lane, const Site &Where)
      : On(On), Lane(Lane), Where(Where) {}

  /// Waits for all that the device has been given.
  void settle() const;
  std::vector<HeldPart> heldIn(Range Bytes) const;
  /// Whether it is device memory of which the runtime does not know the extent.
  bool isForeign(Address At) const;
  /// Bytes lie in one page, and if they are foreign, in one allocation. Held
  /// bytes with no value get the host's, as they do for a kernel, and are added
  /// to Undefined.
  void read(Range Bytes, std::byte *To, IntervalSet *Undefined = nullptr) const;

private:
  void fetch(Range Bytes, Address Shift, std::byte *To) const;

  Context *On;
  Queue Lane;
  Site Where;
};

/// Like memcpy, for bytes of a mapped page that may belong to anyone. No
/// sanitizer sees it.
void peek(std::byte *To, Range Bytes);

} // namespace acccc::runtime::compare

#endif
