// The timeline: what is in view, what is chosen, and how keys and the pointer change them.

const SHORTEST_VIEW = 20;

class Timeline {
  constructor(lanes, sites, runTime) {
    Object.assign(this, { lanes, sites, canvas: byId("canvas"), choice: null });
    this.end = lanes.reduce((end, lane) => Math.max(end, lane.end), Math.max(runTime, SHORTEST_VIEW));
    this.view = { start: 0, length: this.end, firstLane: 0 };
    this.painter = new Painter(this.canvas, lanes, sites);
    this.describe(null);
    this.setView(0, this.end);
    new ResizeObserver(() => this.paint()).observe(this.canvas);
    this.listen();
  }

  paint() {
    this.painter.paint(this.view, this.choice);
  }

  setView(start, length) {
    const { view, lanes, painter } = this;
    view.length = clamp(length, SHORTEST_VIEW, this.end);
    view.start = clamp(start, 0, this.end - view.length);
    view.firstLane = clamp(view.firstLane, 0, lanes.length - painter.rows);
    const end = view.start + view.length;
    const [from, to] = [view.start, end].map((time) => formatInstant(time, view.length / 100, end));
    const some = `lanes ${view.firstLane + 1} to ${view.firstLane + painter.rows} of ${lanes.length}`;
    byId("view").textContent = `${from} to ${to}${lanes.length > painter.rows ? `, ${some}` : ""}`;
    this.paint();
  }

  /** Keeps a time in its place: by default that of the chosen span, if it is in view. */
  zoom(factor, time = this.focusTime()) {
    const { start, length } = this.view;
    const next = clamp(length / factor, SHORTEST_VIEW, this.end);
    this.setView(time - ((time - start) / length) * next, next);
  }

  pan(part) {
    this.setView(this.view.start + part * this.view.length, this.view.length);
  }

  middleOf({ lane, span }) {
    return this.lanes[lane].starts[span] + this.lanes[lane].lengthOf(span) / 2;
  }

  isInView(time) {
    return time >= this.view.start && time <= this.view.start + this.view.length;
  }

  focusTime() {
    const time = this.choice ? this.middleOf(this.choice) : NaN;
    return this.isInView(time) ? time : this.view.start + this.view.length / 2;
  }

  choose(choice) {
    const { view } = this;
    this.choice = choice;
    this.describe(choice);
    view.firstLane = clamp(view.firstLane, choice.lane - this.painter.rows + 1, choice.lane);
    const lane = this.lanes[choice.lane];
    const isSeen = lane.endOf(choice.span) >= view.start && lane.starts[choice.span] <= view.start + view.length;
    this.setView(isSeen ? view.start : this.middleOf(choice) - view.length / 2, view.length);
  }

  stepLane(direction) {
    const lane = this.choice ? clamp(this.choice.lane + direction, 0, this.lanes.length - 1) : 0;
    this.choose({ lane, span: this.lanes[lane].spanNear(this.focusTime()) });
  }

  stepSpan(direction) {
    if (!this.choice) return this.choose({ lane: 0, span: this.lanes[0].spanNear(this.view.start) });
    const { lane, span } = this.choice;
    this.choose({ lane, span: clamp(span + direction, 0, this.lanes[lane].count - 1) });
  }

  zoomToChoice() {
    if (!this.choice) this.stepSpan(1);
    const length = Math.max(5 * this.lanes[this.choice.lane].lengthOf(this.choice.span), SHORTEST_VIEW);
    this.setView(this.middleOf(this.choice) - length / 2, length);
  }

  describe(choice) {
    if (!choice) {
      const hint = "Drag or press ← → to pan, and Ctrl with the wheel or + − to zoom. " +
        "Point at a span, or press ↑ ↓ and [ ], for its details.";
      return setChildren(byId("span"), make("span.quiet", {}, hint));
    }
    const lane = this.lanes[choice.lane];
    const site = this.sites[lane.sites[choice.span]];
    const length = lane.lengthOf(choice.span);
    setChildren(
      byId("span"),
      make("strong", {}, titleOf(site)), " at ", linkTo(site),
      ` took ${formatTime(length)} on ${lane.name}, from ${formatInstant(lane.starts[choice.span], length / 10)}. `,
      make("span.quiet", {}, `Span ${formatCount(choice.span + 1)} of ${formatCount(lane.count)}.`),
    );
  }

  /** The span within a few pixels of the pointer, or null. */
  choiceAt({ offsetX, offsetY }) {
    const { painter } = this;
    const place = painter.laneAt(offsetY);
    if (place < 0 || offsetX < painter.left) return null;
    const lane = this.lanes[place];
    const span = lane.spanNear(painter.timeAt(offsetX));
    const isNear = painter.xOf(lane.starts[span]) - 4 <= offsetX && offsetX <= painter.xOf(lane.endOf(span)) + 4;
    return isNear ? { lane: place, span } : null;
  }

  listen() {
    const { canvas, painter } = this;
    let drag = null;
    canvas.addEventListener("pointerdown", (event) => {
      drag = { x: event.clientX, y: event.clientY, ...this.view, hasMoved: false };
      canvas.setPointerCapture(event.pointerId);
    });
    canvas.addEventListener("pointermove", (event) => {
      if (!drag) return this.describe(this.choiceAt(event) ?? this.choice);
      const [dx, dy] = [event.clientX - drag.x, event.clientY - drag.y];
      drag.hasMoved ||= Math.hypot(dx, dy) > 3;
      if (!drag.hasMoved) return;
      this.view.firstLane = drag.firstLane - Math.round(dy / painter.laneHeight);
      this.setView(drag.start - (dx / painter.width) * drag.length, drag.length);
    });
    canvas.addEventListener("pointerup", (event) => {
      const choice = drag && !drag.hasMoved && this.choiceAt(event);
      if (choice) this.choose(choice);
    });
    canvas.addEventListener("lostpointercapture", () => (drag = null));
    canvas.addEventListener("pointerleave", () => this.describe(this.choice));
    canvas.addEventListener("dblclick", (event) => this.choiceAt(event) && this.zoomToChoice());
    canvas.addEventListener("wheel", (event) => this.turnWheel(event), { passive: false });
    byId("zoom-in").addEventListener("click", () => this.zoom(2));
    byId("zoom-out").addEventListener("click", () => this.zoom(1 / 2));
    byId("zoom-all").addEventListener("click", () => this.setView(0, this.end));
  }

  /** The wheel alone still scrolls the page. */
  turnWheel(event) {
    if (event.ctrlKey || event.metaKey)
      this.zoom(2 ** (-clamp(event.deltaY, -50, 50) / 80), this.painter.timeAt(event.offsetX));
    else if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) this.pan(event.deltaX / this.painter.width);
    else return;
    event.preventDefault();
  }
}

/** Gives the sites with the most time on the lanes a colour each. The rest share one. */
function showLegend(lanes, sites) {
  const busy = new Float64Array(sites.length);
  const isSeen = new Uint8Array(sites.length);
  for (const lane of lanes)
    for (let span = 0; span < lane.count; span++) {
      busy[lane.sites[span]] += lane.lengthOf(span);
      isSeen[lane.sites[span]] = 1;
    }
  const seen = [...sites.keys()].filter((place) => isSeen[place]).sort((a, b) => busy[b] - busy[a]);
  seen.forEach((place, rank) => (sites[place].series = Math.min(rank, SERIES - 1)));
  const entries = seen.slice(0, SERIES).map((place, rank) => {
    const swatch = make("span.swatch");
    swatch.style.background = `var(--series-${rank})`;
    const isRest = rank === SERIES - 1 && seen.length > SERIES;
    const site = sites[place];
    return make("li", {}, swatch, isRest ? `${seen.length - rank} others` : [titleOf(site), " ", linkTo(site)]);
  });
  setChildren(byId("legend"), entries);
}

function laneTable(lanes, end) {
  const columns = [
    { title: "Lane", cell: (lane) => boundedName(lane.name) },
    { title: "Kind", cell: (lane) => boundedName(lane.kind) },
    figureColumn("Spans", (lane) => formatCount(lane.count)),
    figureColumn("Busy", (lane) => formatTime(lane.busy)),
    figureColumn("Mean span", (lane) => formatTime(lane.busy / lane.count)),
    { title: "Share of the run", kind: "prose", cell: (l) => meter(l.busy / end, formatShare(l.busy / end)) },
  ];
  return table("The totals of each lane", columns, lanes, 8);
}

/** Gives the timeline, if there is one. */
function showTimeline(found) {
  const section = byId("timeline");
  const { profile, sites } = found;
  if (!profile) return section.append(howToProfile(found, "when each task, kernel and copy ran"));
  const lanes = profile.lanes.filter((lane) => lane.spans).map((lane) => new Lane(lane));
  if (lanes.length === 0)
    return section.append(absent("The profile has no timeline: no task, kernel or copy ran."));
  byId("lanes").hidden = byId("zoom").hidden = false;
  showLegend(lanes, sites);
  const timeline = new Timeline(lanes, sites, profile.time);
  const notes = [
    "Where spans are too short to tell apart, the height shows how busy the lane was.",
    profile.isPartial && make("strong", {}, " The run had more spans than the profile holds, so some are not shown."),
  ];
  section.append(make("p.note", {}, notes), laneTable(lanes, timeline.end));
  return timeline;
}
