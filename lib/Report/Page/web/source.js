// The pane of source: all files in one list, with times on the left and remarks on the right.

const FILE_STATES = {
  changed: "This file has changed since the build, so remarks and times may be at the wrong lines.",
  missing: "This file is missing, so only its remarks and times are shown.",
  unknown: "It is not known whether this file has changed since the build.",
};
const FILTERS = {
  all: () => true,
  problems: (remark) => remark.urgency > 0,
  fixes: (remark) => remark.fix,
};
const BLOCK_HEIGHT = 1600;
const REMARK_HEIGHT = 36;
const REMARKS_AT_FIRST = 30;

class SourcePane {
  constructor(found) {
    this.found = found;
    this.files = found.files.filter((file) => file.rows > 0);
    this.pane = byId("source-pane");
    this.pane.classList.toggle("unprofiled", found.sites.length === 0);
    this.blocks = new Blocks(this.pane);
    this.generated = new GeneratedPane((file, line) => this.choose(rowOfLine(file, line)));
    this.isShown = FILTERS.all;
    this.row = -1;
    /** What the search looks for, as a RegExp with one group. */
    this.sought = null;
    for (const file of this.files) this.addFile(file);
    this.blocks.start();
    this.listen();
  }

  addFile(file) {
    const title = make(
      "div.pane-title",
      {},
      make("h3", {}, make("bdi", {}, file.name)),
      make("span.quiet", {}, counted(file.remarks.length, "remark")),
      FILE_STATES[file.state] && make("span.state", {}, FILE_STATES[file.state]),
    );
    const node = make("div.file", {}, title);
    node.style.setProperty("--digits", String(file.lacking.at(-1) ?? file.rows).length);
    const end = file.firstRow + file.rows;
    for (let row = file.firstRow; row < end; ) {
      const first = row;
      let height = 0;
      for (; row < end; row++) {
        const count = file.remarksAt.get(lineOfRow(file, row))?.length ?? 0;
        // A block ends between two stanzas if it can.
        if (height >= (count > 0 ? BLOCK_HEIGHT / 2 : BLOCK_HEIGHT)) break;
        height += Math.max(LINE_HEIGHT, Math.min(count, REMARKS_AT_FIRST) * REMARK_HEIGHT);
      }
      const last = row;
      node.append(this.blocks.add(first, height, () => this.renderRows(file, first, last)));
    }
    this.pane.append(node);
    byId("file").append(make("option", { value: file.place }, file.name));
  }

  listen() {
    this.pane.addEventListener("click", (event) => {
      const row = event.target.closest("[data-row], [data-beside]")?.dataset;
      if (row) this.mark(Number(row.row ?? row.beside));
    });
    byId("file").addEventListener("change", (event) =>
      this.choose(this.found.files[event.target.value].firstRow, true),
    );
    byId("filter").addEventListener("change", (event) => {
      this.isShown = FILTERS[event.target.value];
      this.refresh();
    });
    byId("next-remark").addEventListener("click", () => this.goToRemark(1));
    byId("previous-remark").addEventListener("click", () => this.goToRemark(-1));
  }

  remarksAt(file, line) {
    return file.remarksAt.get(line)?.filter(this.isShown) ?? [];
  }

  /** A stanza is a line with remarks and those that follow it, so the margin leaves few gaps. */
  renderRows(file, first, end) {
    file.comments ??= commentStates(file.lines);
    const stanzas = [];
    let lines;
    for (let row = first; row < end; row++) {
      const line = lineOfRow(file, row);
      const remarks = this.remarksAt(file, line);
      if (!lines || remarks.length > 0) {
        lines = make("div.lines");
        stanzas.push(make("div.stanza", {}, lines, this.renderMargin(remarks, row, line)));
      }
      lines.append(this.renderLine(file, row, line));
    }
    return stanzas;
  }

  renderMargin(remarks, row, line) {
    if (remarks.length === 0) return make("div.margin");
    const margin = make(row === this.row ? "div.margin.chosen" : "div.margin", {
      role: "note",
      "aria-label": `Remarks on line ${line}`,
      "data-beside": row,
    });
    const more = appendInPages(margin, remarks, REMARKS_AT_FIRST, (r) => renderRemark(r, this.sought));
    return fillIn(margin, {}, [more]);
  }

  renderLine(file, row, line) {
    const sites = [...(file.sitesAt.get(line) ?? [])].sort(hotterFirst).slice(0, 4);
    const times = sites.map((site) => {
      const time = make("span.long", {}, formatTime(site.time), " ");
      const percent = Number.isFinite(site.share) ? `${Math.round(100 * site.share)}%` : "";
      const bar = meter(site.share, time, percent.padStart(4));
      bar.title = `${titleOf(site)} on ${site.device || "host"}: ${counted(site.calls, "call")}`;
      return bar;
    });
    return make(
      row === this.row ? "div.line.chosen" : "div.line",
      { "data-row": row, "data-line": line },
      make("span.times", {}, times),
      make("span.number", {}, String(line)),
      hasLine(file, line)
        ? colouredLine(file.lines[line - 1], file.comments[line - 1], this.sought)
        : make("span.gone", {}, file.state === "missing" ? "" : "The file has no such line."),
    );
  }

  refresh() {
    this.blocks.refresh();
    if (this.row >= 0) this.choose(this.row, true);
  }

  fileOfRow(row) {
    return this.files[firstNot(this.files.length, (i) => this.files[i].firstRow <= row) - 1];
  }

  /** Makes a row the chosen one, and gives its element. */
  mark(row) {
    this.row = row;
    const node = this.blocks.nodeOf(row);
    for (const old of this.pane.querySelectorAll(".chosen")) old.classList.remove("chosen");
    node.classList.add("chosen");
    this.pane.querySelector(`[data-beside="${row}"]`)?.classList.add("chosen");
    const file = this.fileOfRow(row);
    const line = lineOfRow(file, row);
    byId("file").value = file.place;
    const said = this.remarksAt(file, line).slice(0, REMARKS_AT_FIRST).flatMap(withChildren);
    const text = (file.lines[line - 1] ?? "").slice(0, 200);
    byId("spoken").textContent = [`Line ${line}`, text, ...said.map((r) => r.message)].join(". ");
    this.generated.follow(file, line);
    return node;
  }

  choose(row, isJump = false) {
    if (this.found.rows > 0) this.blocks.reveal(this.mark(clamp(row, 0, this.found.rows - 1)), isJump);
  }

  /** Brings the pane into the window, and gives it the keys. */
  enter() {
    byId("source").scrollIntoView({ block: "nearest" });
    this.pane.focus({ preventScroll: true });
  }

  /** Goes to the next or previous of some sorted rows, around the ends. Gives its place. */
  step(rows, direction) {
    if (rows.length === 0) return -1;
    const after = firstNot(rows.length, (i) => rows[i] < this.row + (direction > 0));
    const place = (after - (direction < 0) + rows.length) % rows.length;
    this.choose(rows[place], true);
    return place;
  }

  goToRemark(direction, isWanted = this.isShown) {
    const rows = this.found.remarks.filter(isWanted).map((r) => rowOfLine(r.home, r.line));
    if (this.step(rows.sort((a, b) => a - b), direction) < 0)
      byId("spoken").textContent = "There is no such remark.";
  }
}
