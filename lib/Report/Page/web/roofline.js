// The roofline: each loop's speed against its intensity, under what the host can do.

const PLOT = { width: 660, height: 380, left: 62, right: 644, top: 16, bottom: 330 };
const MOST_POINTS = 20;

const isPlottable = (value) => value > 1e-12 && value < 1e12;
const intensityOf = (site) => site.operations / site.bytes;
const speedOf = (site) => site.operations / site.time;

/** Maps values to the pixels from `from` to `to`, over whole powers of ten. */
function logAxis(values, from, to) {
  const low = Math.floor(Math.log10(Math.min(...values) / 1.5));
  const high = Math.ceil(Math.log10(Math.max(...values) * 1.5));
  const axis = (value) => from + ((Math.log10(value) - low) / (high - low)) * (to - from);
  const ticks = [];
  for (let power = low; power <= high; power += Math.ceil((high - low) / 8)) ticks.push(Number(`1e${power}`));
  return Object.assign(axis, { ticks, least: 10 ** low, most: 10 ** high });
}

function drawAxes(x, y) {
  const { left, right, top, bottom } = PLOT;
  const name = (tick) => (tick >= 1e-3 && tick <= 1e4 ? String(tick) : tick.toExponential());
  return [
    x.ticks.map((tick) => [
      draw("path", { class: "grid", d: `M${x(tick)} ${top}V${bottom}` }),
      draw("text", { x: x(tick), y: bottom + 17 }, name(tick)),
    ]),
    y.ticks.map((tick) => [
      draw("path", { class: "grid", d: `M${left} ${y(tick)}H${right}` }),
      draw("text", { class: "end", x: left - 7, y: y(tick) + 4 }, name(tick)),
    ]),
    draw("text", { x: (left + right) / 2, y: bottom + 38 }, "Operations for each byte loaded or stored"),
    draw("text", { transform: `translate(18 ${(top + bottom) / 2}) rotate(-90)` }, "GFLOP/s"),
  ];
}

function drawRoofs({ speed, bandwidth }, x, y) {
  const start = Math.max(x.least, y.least / bandwidth);
  const [x0, y0, x1, y1] = [x(start), y(start * bandwidth), x(speed / bandwidth), y(speed)];
  const line = `M${x0} ${y0}L${x1} ${y1}H${PLOT.right}`;
  const angle = (Math.atan2(y1 - y0, x1 - x0) * 180) / Math.PI;
  const along = `translate(${(x0 + x1) / 2} ${(y0 + y1) / 2}) rotate(${angle})`;
  return [
    draw("path", { class: "under", d: `${line}V${PLOT.bottom}H${x0}Z` }),
    draw("path", { class: "roof", d: line }),
    draw("text", { class: "peak", transform: along, y: -8 }, `memory: ${formatFigure(bandwidth)} GB/s`),
    draw("text", { class: "peak end", x: PLOT.right - 4, y: y1 - 7 }, `cores: ${formatFigure(speed)} GFLOP/s`),
  ];
}

/** The table beside the plot has the same links, so these take no focus. */
function drawPoint(site, number, x, y) {
  const at = `translate(${x(intensityOf(site))} ${y(speedOf(site))})`;
  return draw(
    "a",
    { href: addressOf(site), tabindex: -1, transform: at },
    draw("title", {}, `${placeOf(site)}, ${titleOf(site)}: ${formatFigure(speedOf(site))} GFLOP/s`),
    isOnDevice(site)
      ? draw("rect", { class: "point device", x: -9, y: -9, width: 18, height: 18 })
      : draw("circle", { class: "point", r: 10 }),
    draw("text", { y: 4 }, String(number)),
  );
}

function drawRoofline(sites, roofs) {
  const ridge = roofs ? [roofs.speed / roofs.bandwidth / 4, (2 * roofs.speed) / roofs.bandwidth] : [];
  const x = logAxis([...sites.map(intensityOf), ...ridge], PLOT.left, PLOT.right);
  const peak = roofs ? [roofs.speed / 4, roofs.speed * 1.2] : [];
  const y = logAxis([...sites.map(speedOf), ...peak], PLOT.bottom, PLOT.top);
  const label = "Roofline plot. The table beside it gives the figures of each point.";
  return draw(
    "svg",
    { class: "plot", viewBox: `0 0 ${PLOT.width} ${PLOT.height}`, role: "img", "aria-label": label },
    drawAxes(x, y),
    roofs && drawRoofs(roofs, x, y),
    sites.map((site, i) => drawPoint(site, i + 1, x, y)).reverse(),
  );
}

function rooflineTable(sites, roofs) {
  const standing = (site) => {
    if (isOnDevice(site)) return `on ${site.device}, whose roofs are not drawn`;
    if (!roofs) return "";
    const memory = intensityOf(site) * roofs.bandwidth;
    const part = speedOf(site) / Math.min(memory, roofs.speed);
    if (memory >= roofs.speed) return `${formatShare(part)} of the cores' roof`;
    return part > 1 ? "above memory's roof: served by caches" : `${formatShare(part)} of memory's roof`;
  };
  const columns = [
    figureColumn("Point", (site) => String(sites.indexOf(site) + 1)),
    { title: "Place", cell: (site) => linkTo(site) },
    figureColumn("FLOP/byte", (site) => formatFigure(intensityOf(site))),
    figureColumn("GFLOP/s", (site) => formatFigure(speedOf(site))),
    { title: "Against the roofs", kind: "prose", cell: standing },
  ];
  return table("The points of the roofline plot", columns, sites, MOST_POINTS);
}

function showRoofline(found) {
  const section = byId("roofline");
  if (!found.profile) return section.append(howToProfile(found, "how near each loop is to the machine's limits"));
  const hasPoint = (site) => isPlottable(intensityOf(site)) && isPlottable(speedOf(site));
  const all = found.sites.filter((site) => hasPoint(site) && !site.parts.some(hasPoint));
  if (all.length === 0)
    return section.append(absent("No loop that ran has floating-point operations and bytes that the compiler could count."));
  const sites = all.sort(hotterFirst).slice(0, MOST_POINTS);
  const peaks = { speed: found.roofs?.operations / 1e9, bandwidth: found.roofs?.bytes / 1e9 };
  const roofs = isPlottable(peaks.speed) && isPlottable(peaks.bandwidth) ? peaks : null;
  const notes = [
    roofs ? `The roofs are the host's, not a device's. ${found.roofs.origin}` : "The host's roofs are not known.",
    "Bytes are the loads and stores that the compiler counts, whether or not a cache serves them.",
    sites.some(isOnDevice) && "Circles ran on the host, and squares on a device.",
    all.length > sites.length && `These are the ${sites.length} hottest of ${formatCount(all.length)} places.`,
  ];
  section.append(
    make(
      "div.beside",
      {},
      make("div.card", {}, drawRoofline(sites, roofs)),
      make("div", {}, rooflineTable(sites, roofs), notes.map((note) => note && make("p.note", {}, note))),
    ),
  );
}
