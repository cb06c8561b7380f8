// The copies to, from and between devices.

const DIRECTIONS = new Map([
  ["to-device", "→ to the device"],
  ["from-device", "← from the device"],
  ["between-devices", "↔ between devices"],
]);
const directionName = (direction) => DIRECTIONS.get(direction) ?? direction;

function showTraffic(found) {
  const section = byId("traffic");
  if (!found.profile) return section.append(howToProfile(found, "the bytes that each line moves"));
  const copies = found.sites.flatMap((site) => site.transfers.map((copy) => ({ ...copy, site })));
  if (copies.length === 0)
    return section.append(
      absent("This run copied nothing to or from a device. Programs built with ",
        command("-ta=nvidia"), " or ", command("-ta=sim"), " do."),
    );
  copies.sort((a, b) => b.bytes - a.bytes);
  const totals = [...groupBy(copies, (copy) => directionName(copy.direction))].slice(0, DIRECTIONS.size);
  const facts = totals.map(([name, group]) => fact(name, formatBytes(sumOf(group, (c) => c.bytes))));
  section.querySelector(".bar").append(make("dl.facts", {}, facts));
  const columns = [
    { title: "Variable", cell: (copy) => make("span.mono", {}, boundedName(copy.variable || "(no name)")) },
    { title: "Direction", cell: (copy) => directionName(copy.direction) },
    { title: "Place", cell: (copy) => linkTo(copy.site) },
    { title: "Device", cell: (copy) => boundedName(copy.site.device) },
    figureColumn("Copies", (copy) => formatCount(copy.count)),
    figureColumn("Time", (copy) => formatTime(copy.time)),
    figureColumn("GB/s", (copy) => formatRate(copy.bytes, copy.time)),
    { title: "Bytes", kind: "prose", cell: (c) => meter(c.bytes / copies[0].bytes, formatBytes(c.bytes)) },
  ];
  section.append(table("Copies, the most bytes first", columns, copies));
}
