#include "api/Runtime.h"
#include "data/Declared.h"
#include "data/Directive.h"
#include "data/HostData.h"
#include "profile/Messages.h"

using namespace acccc::runtime;

extern "C" __attribute__((weak)) char acccc_host_only_file[];

namespace {

struct OpenDirective {
  DataDirective Data;
  Site Where;
  /// The thread's queue before it.
  Queue OuterLane;
  int Kind;
  HostData Uses;
};

} // namespace

void *acccc_directive_open(const acccc_module *Module, int Kind, long Asked,
                           const char *Function, const char *File, int Line) {
  const Site Where = {File, Function, Line};
  Context *On = Runtime::get().deviceFor(*Module, Where);
  if (!On)
    return nullptr;
  if (acccc_host_only_file && Kind != acccc_compute_construct)
    std::call_once(Runtime::get().MixedTargetsNoted, [] {
      warn(format("%s was built for no device, so its regions do not see the "
                  "data that is held there; give every file the same -ta",
                  acccc_host_only_file));
    });
  holdDeclared(*On);
  Queue &Lane = Runtime::thread().Lane;
  const Queue Own = laneFor(Asked, Where);
  auto *Opened = new OpenDirective{
      {*On, Kind, Own, Where}, Where, Lane, Kind, {*On, Where}};
  if (Kind == acccc_compute_construct)
    Lane = Own == acccc_sync ? Runtime::thread().Usual : Own;

  return Opened;
}

void acccc_directive_close(void *Pointer) {
  const std::unique_ptr<OpenDirective> Opened(
      static_cast<OpenDirective *>(*static_cast<void **>(Pointer)));
  if (!Opened)
    return;
  if (Opened->Kind != acccc_declare_directive)
    Opened->Data.close();
  Runtime::thread().Lane = Opened->OuterLane;
}

void acccc_clause(void *Directive, int Action, const void *Base, long Offset,
                  long RowBytes, long RowCount, long RowStride, long Planes,
                  long PlaneStride, const char *Name) {
  auto *Opened = static_cast<OpenDirective *>(Directive);
  if (!Opened)
    return;
  DataClause C = {
      .Action = Action & acccc_action_mask,
      .Finalizes = (Action & acccc_finalize) != 0,
      .IsIfPresent = (Action & acccc_if_present) != 0,
      .Base = addressOf(Base),
      .Name = Name,
      .IsAsHeld = (Action & acccc_as_held) != 0,
      .Modifiers = Action & (acccc_zero | acccc_always_in | acccc_always_out)};
  if (Base && C.IsAsHeld)
    return Opened->Data.add(std::move(C));
  if (!Base || RowBytes == 0 || RowCount == 0 || Planes == 0)
    return Opened->Data.ignore();
  if (std::min({RowBytes, RowCount, Planes}) < 0)
    fail(ErrorCode::InvalidSection, Opened->Where,
         format("the section of '%s' has a negative length", Name));
  const acccc_wide Low = acccc_wide(addressOf(Base)) + Offset;
  if (Low < 0 || std::min(RowStride, PlaneStride) < 0 ||
      Low + RowBytes + (acccc_wide(RowCount - 1) * RowStride) +
              (acccc_wide(Planes - 1) * PlaneStride) >
          LONG_MAX)
    fail(ErrorCode::InvalidSection, Opened->Where,
         format("the section of '%s' does not fit in memory", Name));

  C.FirstPlane = Rows::of(Address(Low), RowBytes, RowStride, RowCount);
  C.Planes = Planes;
  C.PlaneStride = PlaneStride;
  if (C.FirstPlane.Count == 1) {
    C.FirstPlane =
        Rows::of(C.FirstPlane.Low, C.FirstPlane.Bytes, PlaneStride, Planes);
    C.Planes = 1;
  }
  Opened->Data.add(std::move(C));
}

void acccc_doubt_tail(void *Directive, long Bytes) {
  if (Directive && Bytes > 0)
    static_cast<OpenDirective *>(Directive)->Data.doubtTail(Bytes);
}

void acccc_note_elements(void *Directive, long Bytes) {
  if (Directive)
    static_cast<OpenDirective *>(Directive)->Data.noteElements(Bytes);
}

void acccc_directive_start(void *Directive) {
  auto *Opened = static_cast<OpenDirective *>(Directive);
  if (!Opened)
    return;
  if (Opened->Kind != acccc_declare_directive)
    return Opened->Data.start();
  addDeclared(Opened->Data.clauses(), Opened->Where);
  holdDeclared(Runtime::get().current());
}

void *acccc_use_device(void *Directive, const void *Base, long Bytes, int Flags,
                       const char *Name) {
  auto *Opened = static_cast<OpenDirective *>(Directive);
  const Address At = addressOf(Base);
  return bytesAt(
      Opened && Base ? Opened->Uses.use({At, At + Bytes}, Flags, Name) : At);
}

void acccc_require_on_host(const void *Base, const char *Name, const char *File,
                           int Line) {
  Context &On = Runtime::get().current();
  if (On.isHeld(addressOf(Base)))
    fail({.File = File, .Line = Line},
         format("this code can only run on the host, but '%s' is held on the "
                "device",
                Name));
  // It may read what an asynchronous copy is still to bring back.
  On.Work.settleHost(Range::everything());
}
