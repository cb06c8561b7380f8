#include "tasks/devices/Spans.h"

namespace acccc::runtime::tasks {

std::vector<Span> spansOf(std::span<const Item> Items) {
  std::map<Address, Range> HullOfBase;
  for (const Item &Each : Items) {
    Range &Hull =
        HullOfBase.try_emplace(Each.Base, Each.Bytes.hull()).first->second;
    Hull = Hull.hull(Each.Bytes.hull());
  }
  std::multimap<Range, const Item *> Rising;
  for (const Item &Each : Items)
    Rising.emplace(Each.Base ? HullOfBase[Each.Base] : Each.Bytes.hull(),
                   &Each);
  std::vector<Span> Spans;
  for (const auto &[Hull, Each] : Rising) {
    if (Spans.empty() || !Spans.back().Hull.overlaps(Hull))
      Spans.push_back({.Hull = Hull});
    Span &Last = Spans.back();
    Last.Hull = Last.Hull.hull(Hull);
    if (Each->Bytes.Count > 1)
      Last.Slack = std::max(Last.Slack, Each->Bytes.Stride - Each->Bytes.Bytes);
    Last.Items.push_back(*Each);
  }
  return Spans;
}

} // namespace acccc::runtime::tasks
