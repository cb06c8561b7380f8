#include "data/HostData.h"

#include "data/Managed.h"
#include "data/Pointers.h"
#include "profile/Messages.h"

namespace acccc::runtime {

HostData::~HostData() {
  if (!Loans.empty())
    On.wait(acccc_sync, acccc_sync, Where);
  for (DataDirective &Loan : Loans)
    Loan.close();
}

void HostData::lend(Range Object, int Flags, const char *Name) {
  const Range Block = heapBlockAround(Object.Low);
  const Range Bytes = Block.empty() ? Object : Block;
  if (Bytes.empty())
    fail(ErrorCode::InvalidSection, Where,
         format("the size of '%s' is not known, since it is not from the C "
                "library's heap; write 'use_device(%s[0:length])'",
                Name, Name));
  const bool IsConstant = Block.empty() && (Flags & acccc_constant) != 0;
  DataDirective &Loan =
      Loans.emplace_back(On, acccc_data_construct, acccc_sync, Where);
  Loan.add({.Action = IsConstant ? acccc_copyin : acccc_copy,
            .Finalizes = false,
            .IsIfPresent = false,
            .Base = Object.Low,
            .Name = Name,
            .FirstPlane = Rows::of(Bytes),
            .IsSeparate = true});
  Loan.start();
}

Address HostData::use(Range Object, int Flags, const char *Name) {
  if (On.Target->owns(Object.Low))
    return Object.Low;
  if (isShared(Object.Low) && (Flags & acccc_used_on_host) == 0)
    lend(Object, Flags, Name);
  if (const Address There = deviceBaseOf(On, Object.Low))
    return There;
  if ((Flags & acccc_if_present) != 0)
    return Object.Low;
  const std::scoped_lock Guard(On.TableLock);
  failAbsent({Name, Where}, {Object.Low}, Object, On.Table);
}

} // namespace acccc::runtime
