// The top of the page: notices, the run in a few figures, and the hottest places.

function showNotices(found) {
  const notice = (text) => make("p.notice", {}, make("strong", {}, "Notice: "), text);
  fillIn(byId("notices"), {}, [appendInPages(byId("notices"), found.notices, 5, notice)]);
}

function showSummary({ profile, remarks, sites }) {
  const regions = sites.filter((site) => site.kind === "region");
  const tasks = sumOf(sites, (site) => (site.kind === "task" ? site.calls : 0));
  setChildren(
    byId("summary"),
    profile && fact("Run", formatTime(profile.time)),
    regions.length > 0 && fact("In regions", formatTime(sumOf(regions, (site) => site.time))),
    tasks > 0 && fact("Tasks", formatCount(tasks)),
    profile?.threads > 0 && fact("Threads", formatCount(profile.threads)),
    fact("Remarks", formatCount(remarks.length)),
    fact("With a fix", formatCount(remarks.filter(FILTERS.fixes).length)),
    profile?.processor && fact("Processor", profile.processor),
  );
}

function siteColumns(sites) {
  const count = (value) => (value > 0 ? formatCount(value) : NO_FIGURE);
  const trouble = (value) => (value > 0 ? make("span.alarm", {}, formatCount(value)) : NO_FIGURE);
  const what = (site) => [
    site.region ? site.kind : boundedName(titleOf(site)),
    isOnDevice(site) && make("span.quiet", {}, " ", boundedName(site.device)),
  ];
  const why = (site) => {
    const remark = mainRemarkOf(site);
    if (site.declined > site.calls / 2 && !remark?.fix)
      return [signOf("setback"), "Most calls had too little work to run in parallel"];
    if (remark?.name === "guarded" && !remark.fix) {
      const checks = (remark.children ?? []).filter((c) => !c.isRefuted).map((c) => c.message).join(". ");
      return [signOf("setback"), `A check failed in ${counted(site.guardFailures, "call")}. ${checks}`];
    }
    // A refusal of a loop around those that take the time explains nothing.
    const isInParts = sumOf(site.parts, (part) => part.time) > 0.8 * site.time;
    if (isInParts && (!remark?.fix || remark.name === "guarded"))
      return make("span.quiet", {}, "Nearly all its time is in the parallel loops below");
    return remark && briefRemark(remark);
  };
  /** A column with nothing to say is left out. */
  const ifAny = (member, column) => sites.some((site) => site[member] > 0) && column;
  return [
    { title: "Place", cell: (s) => make(s.region ? "span.inner" : "span", {}, linkTo(s)) },
    { title: "What", cell: (s) => make(s.region ? "span.inner" : "span", {}, what(s)) },
    figureColumn("Time", (s) => formatTime(s.time), "For tasks, the sum over all threads"),
    figureColumn("Share", (s) => meter(s.share, formatShare(s.share)), "Of the whole run"),
    figureColumn("Calls", (s) => count(s.calls)),
    ifAny("iterations", figureColumn("Iterations", (s) => count(s.iterations))),
    ifAny("operations", figureColumn("GFLOP/s", (s) => formatRate(s.operations, s.time))),
    ifAny("bytes", figureColumn("GB/s", (s) => formatRate(s.bytes, s.time), "Loads and stores")),
    ifAny(
      "guardFailures",
      figureColumn("Guard failures", (s) => trouble(s.guardFailures),
        "Calls that ran as written, since a run-time check failed"),
    ),
    ifAny(
      "declined",
      figureColumn("Declined", (s) => count(s.declined),
        "Calls that ran as written, since there was too little work"),
    ),
    { title: "Why, or what would help", kind: "prose", cell: why },
  ].filter(Boolean);
}

/** With no times, what the compiler could not do is the best guide. */
function problemTable(found) {
  const problems = found.remarks.filter(FILTERS.problems).sort((a, b) => b.urgency - a.urgency);
  const columns = [
    { title: "Place", cell: (remark) => linkTo(remark) },
    { title: "Function", cell: (remark) => boundedName(remark.function ?? "") },
    { title: "What stands in the way, or what would help", kind: "prose", cell: briefRemark },
  ];
  return problems.length > 0 && table("Refusals, warnings and fixes", columns, problems, 5);
}

/** Gives the site or remark at which the source should open. */
function showHotspots(found) {
  const section = byId("time");
  if (found.sites.length === 0) {
    const why = found.profile
      ? absent("The profile has no times: the run reached no region and no task.")
      : howToProfile(found, "the time of each loop");
    fillIn(section, {}, [why, problemTable(found)]);
    return found.remarks.reduce((a, b) => (b.urgency > a.urgency ? b : a), found.remarks[0]);
  }
  const wholes = found.sites.filter((site) => !site.region).sort(hotterFirst);
  const sites = wholes.flatMap((site) => [site, ...[...site.parts].sort(hotterFirst)]);
  section.append(table("The hottest places first", siteColumns(sites), sites, 8));
  if (sites.some((site) => site.kind === "task"))
    section.append(make("p.note", {}, "A task's time is summed over all threads, and its share is of all their time."));
  const hottest = sites.find((site) => site.home);
  return sites.find((site) => site.home && site.region === hottest && 3 * site.time > hottest.time) ?? hottest;
}
