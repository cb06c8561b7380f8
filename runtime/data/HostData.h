#ifndef ACCCC_RUNTIME_DATA_HOSTDATA_H
#define ACCCC_RUNTIME_DATA_HOSTDATA_H

#include "data/Directive.h"

#include <list>

namespace acccc::runtime {

/// One run of a `host_data` construct.
class HostData {
public:
  HostData(Context &On, const Site &Where) : On(On), Where(Where) {}
  HostData(const HostData &) = delete;
  HostData &operator=(const HostData &) = delete;
  /// Brings back the shared memory that it has lent.
  ~HostData();

  /// As acccc_use_device() does.
  Address use(Range Object, int Flags, const char *Name);

private:
  void lend(Range Object, int Flags, const char *Name);

  Context &On;
  const Site Where;
  /// Shared memory is on the device only while something there may use it.
  std::list<DataDirective> Loans;
};

} // namespace acccc::runtime

#endif
