// The keys. One table both binds them and makes the help.

const KEY_NAMES = {
  ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", PageUp: "PgUp", PageDown: "PgDn",
};

/** A row is [keys, what they do, action]. The action gets the place of its key. */
function keyTable({ source, search, timeline }) {
  const way = (key) => (key === 0 ? 1 : -1);
  const inSource = (action) => (key) => {
    source.enter();
    action(way(key));
  };
  const parts = ["time", "source-pane", "roofline", "traffic", timeline ? "canvas" : "timeline"];
  const goToPart = (key) => {
    byId(parts[key]).closest("section").scrollIntoView();
    byId(parts[key]).focus({ preventScroll: true });
  };
  const anywhere = [
    [["1", "2", "3", "4", "5"], "go to a part", goToPart],
    [["j", "k"], "next, previous remark", inSource((way) => source.goToRemark(way))],
    [["f", "F"], "next, previous fix", inSource((way) => source.goToRemark(way, FILTERS.fixes))],
    [["/"], "search; Esc leaves the box", () => (search.box.focus(), search.box.select())],
    [["n", "N"], "next, previous match", inSource((way) => search.next(way))],
    [["g"], "show or hide generated code", () => byId("show-generated").click()],
    [["t"], "light or dark", () => byId("theme").click()],
    [["?"], "this help", () => byId("help").showModal()],
  ];
  const inPane = [
    [["ArrowDown", "ArrowUp"], "next, previous line", (key) => source.choose(source.row + way(key))],
    [["PageDown", "PageUp"], "20 lines on, back", (key) => source.choose(source.row + 20 * way(key))],
    [["Home", "End"], "first, last line", (key) => source.choose(key === 0 ? 0 : Infinity)],
  ];
  const onCanvas = [
    [["+", "="], "zoom in", () => timeline.zoom(2)],
    [["-"], "zoom out", () => timeline.zoom(1 / 2)],
    [["ArrowRight", "ArrowLeft"], "pan", (key) => timeline.pan(way(key) / 5)],
    [["0"], "show the whole run", () => timeline.setView(0, timeline.end)],
    [["ArrowDown", "ArrowUp"], "next, previous lane", (key) => timeline.stepLane(way(key))],
    [["]", "["], "next, previous span", (key) => timeline.stepSpan(way(key))],
    [["z"], "zoom to the span", () => timeline.zoomToChoice()],
    [["Enter"], "go to the span's source", () => byId("span").querySelector("a")?.click()],
  ];
  return [
    { title: "Anywhere", rows: anywhere, applies: () => byId("use-keys").checked },
    { title: "In the source", rows: inPane, applies: (target) => target === source.pane },
    { title: "On the timeline", rows: onCanvas, applies: (target) => target.id === "canvas" },
  ];
}

function bindKeys(views) {
  const groups = keyTable(views);
  document.addEventListener("keydown", (event) => {
    // Some layouts type brackets with AltGr, which reads as Ctrl and Alt.
    const isChord = (event.ctrlKey || event.altKey || event.metaKey) && !event.getModifierState("AltGraph");
    if (isChord || byId("help").open || event.target.matches("input, select")) return;
    const rows = groups.filter((group) => group.applies(event.target)).flatMap((group) => group.rows);
    const row = rows.find(([keys]) => keys.includes(event.key));
    if (!row) return;
    event.preventDefault();
    row[2](row[0].indexOf(event.key));
  });
  const explain = ([keys, what]) => fact(keys.map((key) => make("kbd", {}, KEY_NAMES[key] ?? key)), what);
  setChildren(
    byId("keys"),
    groups.map(({ title, rows }) => make("div", {}, make("h3", {}, title), make("dl", {}, rows.map(explain)))),
  );
  byId("show-help").addEventListener("click", () => byId("help").showModal());
  byId("close-help").addEventListener("click", () => byId("help").close());
}
