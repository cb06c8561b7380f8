// Arithmetic, and how numbers are written.

const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
const sumOf = (items, value) => items.reduce((sum, item) => sum + value(item), 0);

/** The first place below `count` that is not before the goal, or `count`. */
function firstNot(count, isBefore) {
  let low = 0;
  while (low < count) {
    const middle = (low + count) >>> 1;
    if (isBefore(middle)) low = middle + 1;
    else count = middle;
  }
  return low;
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (groups.has(key)) groups.get(key).push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

const NO_FIGURE = "–";

/** Three significant digits. */
function formatFigure(value) {
  if (!Number.isFinite(value)) return NO_FIGURE;
  if (value !== 0 && (value < 1e-3 || value >= 1e6)) return value.toExponential(1);
  return value >= 999.5 || value === 0 ? value.toFixed(0) : value.toPrecision(3);
}

/** Each unit is a thousand of the one before it. */
function withUnit(value, units) {
  let step = 0;
  for (; value >= 999.5 && step < units.length - 1; step++) value /= 1000;
  return `${step === 0 ? Math.round(value) : formatFigure(value)} ${units[step]}`;
}

const TIME_UNITS = ["ns", "µs", "ms", "s"];
const formatTime = (nanoseconds) => withUnit(nanoseconds, TIME_UNITS);
const formatBytes = (bytes) => withUnit(bytes, ["B", "kB", "MB", "GB", "TB", "PB"]);

/** A point in time, with the digits that tell it from one `step` later. */
function formatInstant(nanoseconds, step, scale = nanoseconds) {
  const unit = clamp(Math.floor(Math.log10(Math.max(scale, 1)) / 3), 0, 3);
  const digits = clamp(Math.ceil(3 * unit - Math.log10(Math.max(step, 1)) - 1e-9), 0, 9);
  return `${(nanoseconds / 1000 ** unit).toFixed(digits)} ${TIME_UNITS[unit]}`;
}

function formatCount(count) {
  if (count >= 1e7) return withUnit(count, ["", "k", "M", "G", "T", "P", "E"]);
  return String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ",");
}

function formatShare(part) {
  if (!Number.isFinite(part)) return NO_FIGURE;
  return part > 0 && part < 0.0005 ? "<0.1%" : `${(100 * part).toFixed(1)}%`;
}

/** So much in a nanosecond is so many billion in a second. */
const formatRate = (amount, time) => (amount > 0 ? formatFigure(amount / time) : NO_FIGURE);
const counted = (count, noun, plural = `${noun}s`) =>
  `${formatCount(count)} ${count === 1 ? noun : plural}`;
