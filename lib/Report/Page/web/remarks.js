// Shows a remark, with its children and its edits.

const SIGNS = {
  fix: ["✎", "Fix"],
  warning: ["!", "Warning"],
  refusal: ["✕", "Refusal"],
  setback: ["○", "Not done"],
  gain: ["✓", "Done"],
  plain: ["·", "Note"],
};

function signOf(tone) {
  const [sign, name] = SIGNS[tone];
  return make(`span.sign.${tone}`, { role: "img", "aria-label": name, title: name }, sign);
}

/** The lines that an edit changes, without the indentation that they share. */
function renderHunk({ line, before, after }, where) {
  let first = 0;
  let last = 0;
  const fewest = Math.min(before.length, after.length);
  while (first < fewest && before[first] === after[first]) first++;
  while (last < fewest - first && before.at(-1 - last) === after.at(-1 - last)) last++;
  const [removed, added] = [before, after].map((lines) => lines.slice(first, lines.length - last));
  const indent = [...removed, ...added]
    .filter((text) => text.trim())
    .reduce((least, text) => Math.min(least, text.search(/\S/)), Infinity);
  const rows = (tag, lines) => lines.map((text) => make(tag, {}, shown(text.slice(indent))));
  const title = `${removed.length ? "" : "before "}line ${line + first}${where}`;
  return [make("span.quiet", {}, title), rows("del", removed), rows("ins", added)];
}

/** For an edit of a file whose text is not at hand. */
function renderFixIt({ line, column, endLine, endColumn, text }, where) {
  const isInsertion = line === endLine && column === endColumn;
  const title = isInsertion
    ? `at line ${line}, column ${column}`
    : `in place of ${line}:${column} to ${endLine}:${endColumn}`;
  return [make("span.quiet", {}, title + where), text && make("ins", {}, shown(text.trimEnd()))];
}

function renderEdits(remark) {
  const parts = remark.edits.map(({ file, hunks = [], fixits = [] }) => {
    const where = file === remark.file ? "" : ` of ${file}`;
    return [hunks.map((hunk) => renderHunk(hunk, where)), fixits.map((f) => renderFixIt(f, where))];
  });
  return make("div.diff", { role: "group", "aria-label": "Suggested edit" }, parts);
}

function renderRemark(remark, sought, parent) {
  const tone = toneOf(remark);
  let place = "";
  if (parent && remark.line && remark.file !== parent.file) place = `${placeOf(remark)}: `;
  else if (parent && remark.line && remark.line !== parent.line) place = `${remark.line}: `;
  const node = make(
    `div.remark.${tone}`,
    { "data-name": remark.name, title: parent ? remark.name : undefined },
    (!parent || tone === "fix" || remark.isRefuted) && signOf(tone),
    place,
    make("span.message", {}, shown(remark.message, sought)),
    !parent && [" ", make("span.stable", {}, shown(remark.name, sought))],
    remark.edits && renderEdits(remark),
  );
  const more = appendInPages(node, remark.children ?? [], 30, (c) => renderRemark(c, sought, remark));
  return fillIn(node, {}, [more]);
}

/** One line for a table: the remark, or its fix, as a link. */
function briefRemark(remark) {
  const { fix } = remark;
  const link = make("a", { href: addressOf(remark) }, (fix ?? remark).message);
  return [signOf(fix ? "fix" : toneOf(remark)), link];
}
