// Paints the timeline. The work depends on the pixels, and hardly on the number of spans.

const SERIES = 8;
const AXIS_HEIGHT = 26;
const MOST_LANES = 32;

class Painter {
  constructor(canvas, lanes, sites) {
    Object.assign(this, { canvas, lanes, sites, pen: canvas.getContext("2d") });
    this.rows = Math.min(lanes.length, MOST_LANES);
    this.laneHeight = this.rows > 12 ? 20 : 32;
    this.height = AXIS_HEIGHT + this.rows * this.laneHeight + 4;
    canvas.style.height = `${this.height}px`;
  }

  xOf(time) {
    return this.left + ((time - this.view.start) / this.view.length) * this.width;
  }

  timeAt(x) {
    return this.view.start + ((x - this.left) / this.width) * this.view.length;
  }

  laneAt(y) {
    const row = Math.floor((y - AXIS_HEIGHT) / this.laneHeight);
    return row >= 0 && row < this.rows ? this.view.firstLane + row : -1;
  }

  /** The view is { start, length, firstLane }, and the choice { lane, span } or null. */
  paint(view, choice) {
    const { canvas, pen } = this;
    const whole = canvas.clientWidth;
    this.view = view;
    this.left = Math.round(Math.min(140, whole / 4));
    this.width = Math.max(whole - this.left - 12, 1);
    canvas.width = Math.round(whole * devicePixelRatio);
    canvas.height = Math.round(this.height * devicePixelRatio);
    pen.scale(devicePixelRatio, devicePixelRatio);
    const style = getComputedStyle(canvas);
    this.colour = (name) => style.getPropertyValue(`--${name}`);
    this.series = Array.from({ length: SERIES }, (_, i) => this.colour(`series-${i}`));
    pen.font = `11px ${style.fontFamily}`;
    pen.textBaseline = "middle";
    this.paintAxis();
    for (let row = 0; row < this.rows; row++) {
      const lane = this.lanes[view.firstLane + row];
      const top = AXIS_HEIGHT + row * this.laneHeight;
      const isChosen = view.firstLane + row === choice?.lane;
      pen.fillStyle = this.colour(isChosen ? "ink" : "quiet");
      this.write(`${isChosen ? "▸ " : ""}${lane.name}`, 12, top + this.laneHeight / 2, this.left - 18);
      this.paintLane(lane, top + 3, this.laneHeight - 6);
      if (isChosen && choice.span >= 0) this.outline(lane, choice.span, top);
    }
  }

  /** Cuts the text to the room that it has. */
  write(text, x, y, room) {
    let fitting = text.slice(0, 200);
    const width = this.pen.measureText(fitting).width;
    if (width > room) fitting = `${fitting.slice(0, Math.max((fitting.length * room) / width - 2, 0))}…`;
    this.pen.fillText(fitting, x, y, Math.max(room, 1));
  }

  paintAxis() {
    const { pen, view } = this;
    const rough = Math.max((view.length * 120) / this.width, 1);
    const power = 10 ** Math.floor(Math.log10(rough));
    const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
    const end = view.start + view.length;
    for (let i = 0; i <= this.width / 100; i++) {
      const time = (Math.ceil(view.start / step) + i) * step;
      if (time > end) break;
      const x = Math.round(this.xOf(time));
      pen.fillStyle = this.colour("rule");
      pen.fillRect(x, 8, 1, this.height - 12);
      const label = formatInstant(time, step, end);
      pen.fillStyle = this.colour("quiet");
      if (x + pen.measureText(label).width < this.left + this.width) pen.fillText(label, x + 5, 14);
    }
  }

  /** A wide span is a box. Narrow ones share a column, as high as the lane was busy. */
  paintLane(lane, top, height) {
    const { pen } = this;
    const right = this.left + this.width;
    const text = this.colour("card");
    let x = this.left;
    let span = lane.spanFrom(this.view.start);
    while (span < lane.count) {
      const from = Math.max(this.xOf(lane.starts[span]), x);
      if (from > right) break;
      const to = Math.min(this.xOf(lane.endOf(span)), right);
      if (to - from >= 3) {
        const site = this.sites[lane.sites[span]];
        pen.fillStyle = this.series[site.series];
        pen.fillRect(from, top, to - from - 0.75, height);
        pen.fillStyle = text;
        if (to - from > 40) this.write(spanName(site), from + 4, top + height / 2 + 1, to - from - 8);
        x = to;
        span++;
        continue;
      }
      const column = Math.floor(from);
      const [begun, ended] = [column, column + 1].map((edge) => lane.busyBefore(this.timeAt(edge)));
      const typical = ended > begun ? lane.spanAtBusy((begun + ended) / 2) : span;
      const filled = clamp((height * (ended - begun) * this.width) / this.view.length, 3, height);
      pen.fillStyle = this.series[this.sites[lane.sites[typical]].series];
      pen.fillRect(column, top + height - filled, 1, filled);
      x = column + 1;
      span = Math.max(span, lane.spanFrom(this.timeAt(x)));
    }
  }

  outline(lane, span, top) {
    const [from, to] = [lane.starts[span], lane.endOf(span)].map((time) => this.xOf(time));
    const right = this.left + this.width;
    if (to < this.left || from > right) return;
    const x = Math.max(from, this.left);
    this.pen.strokeStyle = this.colour("ink");
    this.pen.lineWidth = 2;
    this.pen.strokeRect(x - 1, top + 2, Math.min(to, right) - x + 2, this.laneHeight - 4);
  }
}

const spanName = (site) => `${site.label || site.function || site.kind} (${placeOf(site)})`;
