// Reads what PageData.cpp wrote, and links its parts.

/** Remarks that tell of a missed gain, though they are no refusal. */
const SETBACKS = new Set([
  "sequential", "sequential-on-host", "automatic-on-host", "too-little-work", "not-vectorized",
  "vectors-withdrawn", "not-rescheduled", "not-cached", "array-in-order",
]);
const GAINS = new Set([
  "parallelizable", "vectorizable", "multicore-kernel", "multicore-code", "accelerator-kernel",
  "gpu-code", "vectorized", "vectorized-reductions", "outer-vectorized", "task-generated",
]);
const URGENCY = { fix: 4, warning: 3, refusal: 2, setback: 1, gain: 0, plain: 0 };

function toneOf(remark) {
  if (remark.group === "warning" || remark.isRefuted) return "warning";
  if (remark.name.startsWith("fix-")) return "fix";
  if (remark.group === "refusal") return "refusal";
  if (SETBACKS.has(remark.name)) return "setback";
  return GAINS.has(remark.name) ? "gain" : "plain";
}

const withChildren = (remark) => [remark, ...(remark.children ?? []).flatMap(withChildren)];

/** Where a run-time check has failed, `restrict` would be a false promise. */
function withdrawRefutedFixes(file) {
  const failed = new Set(file.sites.filter((s) => s.guardFailures > 0).map((s) => regionAt(file, s.line)));
  for (const remark of failed.size > 0 ? file.remarks : [])
    for (const fix of withChildren(remark)) {
      if (fix.name !== "fix-restrict" || !failed.has(regionAt(file, remark.line))) continue;
      fix.message = "Do not add 'restrict': a check failed in this run, so the arrays may overlap";
      fix.isRefuted = true;
      delete fix.edits;
    }
}

/**
 * A file's rows are its lines, and then the lines that it lacks but something is said of.
 * All files' rows are numbered as one list.
 */
function linkFile(file, sites, firstRow) {
  file.sites = file.sites.map((place) => sites[place]).sort((a, b) => a.line - b.line);
  withdrawRefutedFixes(file);
  for (const remark of file.remarks) {
    remark.home = file;
    remark.fix = withChildren(remark).find((each) => each.edits || toneOf(each) === "fix");
    remark.urgency = URGENCY[remark.fix ? "fix" : toneOf(remark)];
  }
  file.remarks.sort((a, b) => a.line - b.line);
  for (const site of file.sites) site.home = file;
  file.remarksAt = groupBy(file.remarks, (remark) => remark.line);
  file.sitesAt = groupBy(file.sites, (site) => site.line);
  const named = new Set([...file.remarksAt.keys(), ...file.sitesAt.keys()]);
  file.lacking = [...named].filter((line) => !hasLine(file, line)).sort((a, b) => a - b);
  file.firstRow = firstRow;
  file.rows = file.lines.length + file.lacking.length;
}

const regionAt = (file, line) => file.regions.findLast((r) => r.line <= line && line <= r.endLine);
const hasLine = (file, line) => line >= 1 && line <= file.lines.length;

function lineOfRow(file, row) {
  const place = row - file.firstRow;
  return place < file.lines.length ? place + 1 : file.lacking[place - file.lines.length];
}

/** The nearest row, if the line has none. */
function rowOfLine(file, line) {
  if (hasLine(file, line)) return file.firstRow + line - 1;
  const place = firstNot(file.lacking.length, (i) => file.lacking[i] < line);
  return file.firstRow + Math.min(file.lines.length + place, file.rows - 1);
}

const isPartOfRegion = (site) => site.kind === "loop" || site.kind === "kernel";

/** Gives each loop and kernel to the region that it follows in its function. */
function nestSites(sites) {
  for (const site of sites) site.parts = [];
  for (const group of groupBy(sites, (s) => `${s.file}\n${s.function}`).values()) {
    group.sort((a, b) => a.line - b.line || isPartOfRegion(a) - isPartOfRegion(b));
    const latest = new Map();
    let region;
    for (const site of group) {
      if (site.kind === "region") latest.set(site.device, (region = site));
      if (!isPartOfRegion(site) || !region) continue;
      site.region = latest.get(site.device)?.line === region.line ? latest.get(site.device) : region;
      site.region.parts.push(site);
    }
    // A region's remarks end where the next begins. Where a loop ends is not known.
    const wholes = group.filter((site) => !site.region);
    for (const site of group) {
      const next = wholes[firstNot(wholes.length, (i) => wholes[i].line <= site.line)];
      site.nextLine = site.region ? site.line + 1 : (next?.line ?? Infinity);
    }
  }
}

/** The remark that best explains a site's time, or nothing. */
function mainRemarkOf(site) {
  const all = site.home?.remarks ?? [];
  const first = firstNot(all.length, (i) => all[i].line < site.line);
  const region = site.home && regionAt(site.home, site.line);
  const end = Math.min(site.nextLine, (region?.endLine ?? site.line) + 1);
  if (site.calls > 1 && site.transfers.length > 0) {
    // This remark is on a loop around the region.
    const isCause = (r) => r.name === "copies-each-step" && r.function === site.function;
    const cause = all.findLast((remark) => remark.line <= site.line && isCause(remark));
    if (cause) return cause;
  }
  const worth = (remark) => {
    // A run-time check matters only if it failed, and then most.
    if (remark.name === "guarded") return site.guardFailures > 0 ? 9 : remark.fix ? 2.5 : 0;
    if (remark.urgency > 0) return 2 + remark.urgency;
    return GAINS.has(remark.name) + (GAINS.has(remark.name) && remark.group === "threads");
  };
  let best;
  for (let i = first; i < all.length && all[i].line < end; i++) {
    if (all[i].function && site.function && all[i].function !== site.function) continue;
    if (worth(all[i]) > (best ? worth(best) : 0)) best = all[i];
  }
  return best;
}

function readFindings() {
  const found = JSON.parse(byId("findings").textContent);
  const { profile } = found;
  found.sites = profile?.sites ?? [];
  for (const site of found.sites) {
    const isOnThreads = site.kind === "task" && !isOnDevice(site);
    site.share = site.time / profile.time / (isOnThreads ? Math.max(profile.threads, 1) : 1);
  }
  nestSites(found.sites);
  // The sites of library calls have no file.
  found.files = found.files.filter((file) => file.name || file.remarks.length > 0);
  found.rows = 0;
  found.files.forEach((file, place) => {
    file.place = place;
    linkFile(file, found.sites, found.rows);
    found.rows += file.rows;
  });
  found.remarks = found.files.flatMap((file) => file.remarks);
  return found;
}

const isOnDevice = (site) => site.device !== "" && site.device !== "host";
const hotterFirst = (a, b) => b.share - a.share || b.time - a.time;
const baseName = (path) => path.slice(path.lastIndexOf("/") + 1);
const placeOf = (item) => (item.file ? `${baseName(item.file)}:${item.line}` : "library");
const titleOf = (site) =>
  `${(site.kind === "task" && site.label) || site.function || site.label} ${site.kind}`.trim();

/** A site's or a remark's place. main.js follows such links. */
const addressOf = (item) => (item.home ? `#f${item.home.place}-${item.line}` : undefined);

function linkTo(item, text = placeOf(item)) {
  const title = item.file ? `${item.file}:${item.line}` : undefined;
  return make(item.home ? "a.name" : "span.name", { href: addressOf(item), title }, text);
}

function howToProfile(found, what) {
  return absent(
    `There is no profile. To see ${what}, run `,
    command(`ACCCC_PROFILE=run.profile ${found.program.includes("/") ? "" : "./"}${found.program}`),
    " and then ",
    command(`acccc-report --html report.html ${found.program} run.profile`),
    ".",
  );
}
