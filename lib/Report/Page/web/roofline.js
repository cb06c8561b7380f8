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
  // Nothing lies far above the slope, so the corner is free.
  const label = (row, text) => draw("text", { class: "peak", x: PLOT.left + 8, y: PLOT.top + 17 * row }, text);
  return [
    draw("path", { class: "under", d: `${line}V${PLOT.bottom}H${x0}Z` }),
    draw("path", { class: "roof", d: line }),
    label(1, `Flat roof, the cores: ${formatFigure(speed)} GFLOP/s`),
    label(2, `Slope, the memory: ${formatFigure(bandwidth)} GB/s`),
  ];
}

/** The first place on a spiral from the point that is clear of all that is taken. */
function freePlace([x, y], taken) {
  for (let turn = 0; ; turn++) {
    const [reach, angle] = [22 + turn / 2, turn * 0.7];
    const place = [x + reach * Math.cos(angle), y + reach * Math.sin(angle)];
    const isInside = place[1] > PLOT.top + 9 && place[1] < PLOT.bottom - 9;
    if (isInside && taken.every(([a, b]) => Math.hypot(a - place[0], b - place[1]) >= 20)) return place;
  }
}

/** Each is a dot with a number nearby. The table has the same links, so these take no focus. */
function drawPoints(sites, x, y) {
  const dots = sites.map((site) => [x(intensityOf(site)), y(speedOf(site))]);
  const taken = [...dots];
  const tags = dots.map((dot) => taken[taken.push(freePlace(dot, taken)) - 1]);
  const shape = (site, [cx, cy], r, kind) =>
    isOnDevice(site)
      ? draw("rect", { class: `${kind} device`, x: cx - r, y: cy - r, width: 2 * r, height: 2 * r })
      : draw("circle", { class: kind, cx, cy, r });
  const points = sites.map((site, i) =>
    draw(
      "a",
      { href: addressOf(site), tabindex: -1 },
      draw("title", {}, `${placeOf(site)}, ${titleOf(site)}: ${formatFigure(speedOf(site))} GFLOP/s`),
      shape(site, dots[i], 4, "point"),
      shape(site, tags[i], 9, "tag"),
      draw("text", { x: tags[i][0], y: tags[i][1] + 4 }, String(i + 1)),
    ),
  );
  return [dots.map((dot, i) => draw("path", { class: "leader", d: `M${dot}L${tags[i]}` })), points];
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
    drawPoints(sites, x, y),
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
