// Builds the page.

/** Follows the system's scheme, and the button. */
function bindTheme(repaint) {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement;
  const setDark = (isDark) => {
    root.dataset.theme = isDark ? "dark" : "light";
    byId("theme").setAttribute("aria-pressed", isDark);
    repaint();
  };
  system.addEventListener("change", () => setDark(system.matches));
  byId("theme").addEventListener("click", () => setDark(root.dataset.theme !== "dark"));
  setDark(system.matches);
}

/** An address such as #f0-12 names a file and a line. Gives whether this one does. */
function followAddress(address, found, source) {
  const [, place, line] = /^#f(\d+)-(\d+)$/.exec(address) ?? [];
  if (!found.files[place]?.rows) return false;
  source.choose(rowOfLine(found.files[place], Number(line)), true);
  source.enter();
  return true;
}

function showSource(found, opening) {
  const source = new SourcePane(found);
  if (found.rows === 0) {
    for (const part of byId("source").querySelectorAll("#panes, .bar > :not(h2)")) part.hidden = true;
    byId("source").append(
      absent("There are no remarks. Compile files that have directives with ", command("-Minfo=ccff"), "."),
    );
    return source;
  }
  source.generated.setOpen(innerWidth >= 1200 && found.files.some((file) => file.code.length > 0));
  source.choose(opening ? rowOfLine(opening.home, opening.line) : 0, true);
  addEventListener("hashchange", () => followAddress(location.hash, found, source));
  // A link to the present address changes nothing, and must still jump.
  addEventListener("click", (event) => {
    const address = event.target.closest("a")?.getAttribute("href");
    if (address === location.hash && followAddress(address, found, source)) event.preventDefault();
  });
  followAddress(location.hash, found, source);
  return source;
}

function main() {
  const found = readFindings();
  let timeline;
  bindTheme(() => timeline?.paint());
  document.title = `${found.program}: acccc report`;
  byId("program").textContent = found.program;
  showNotices(found);
  showSummary(found);
  const source = showSource(found, showHotspots(found));
  showRoofline(found);
  showTraffic(found);
  timeline = showTimeline(found);
  bindKeys({ source, search: new Search(source), timeline });
  // The mark follows the first frame: tests wait for it, and tools/bench reads its time.
  requestAnimationFrame(() => setTimeout(() => performance.mark("ready")));
}

main();
