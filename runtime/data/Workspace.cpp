#include "data/Workspace.h"

namespace acccc::runtime {

Workspace::~Workspace() {
  releaseScratch();
  if (Ticket)
    release(*Ticket);
  for (const Table &Each : Tables)
    release(Each);
}

Workspace::Table Workspace::upload(const Origin &From,
                                   std::vector<Address> Words,
                                   const char *Name) {
  const std::size_t Bytes = Words.size() * sizeof(Address);
  Table New = {.Words = std::move(Words),
               .Memory = Memory.allocate({Bytes, {Name, From.Where}}, Lane)};
  New.Uploaded = Work.copy(From, {.Way = Copy::ToDevice,
                                  .To = New.Memory.Used.Low,
                                  .From = addressOf(New.Words.data()),
                                  .RowBytes = Bytes,
                                  .Name = Name,
                                  .Where = From.Where});
  return New;
}

void Workspace::release(const Table &Old) {
  Work.wait(Old.Uploaded);
  Memory.release(Old.Memory, Work.endOf(Lane));
}

DeviceAddress Workspace::ticket(const Origin &From) {
  if (!Ticket)
    Ticket = upload(From, {0}, "(ticket)");
  return Ticket->Memory.Used.Low;
}

DeviceAddress Workspace::table(const Origin &From, std::vector<Address> Words) {

  const auto Found = std::ranges::find(Tables, Words, &Table::Words);
  if (Found != Tables.end())
    Tables.splice(Tables.begin(), Tables, Found);
  else
    Tables.push_front(upload(From, std::move(Words), "(spans)"));
  if (Tables.size() > MostTables) {
    release(Tables.back());
    Tables.pop_back();
  }
  return Tables.front().Memory.Used.Low;
}

DeviceAddress Workspace::scratch(const Origin &From, std::size_t Bytes) {
  const Label What = {"(private copies and results)", From.Where};
  return Scratch.emplace_back(Memory.allocate({Bytes, What}, Lane)).Used.Low;
}

void Workspace::releaseScratch() {
  for (const Block &Each : Scratch)
    Memory.release(Each, Work.endOf(Lane));
  Scratch.clear();
}

} // namespace acccc::runtime
