// Finds text in all files and remarks, also in those that have no elements just now.

class Search {
  constructor(source) {
    this.source = source;
    this.box = byId("search");
    this.rows = [];
    this.box.addEventListener("input", () => this.look());
    this.box.addEventListener("keydown", (event) => {
      if (event.key === "Enter") this.next(event.shiftKey ? -1 : 1);
      if (event.key !== "Escape") return;
      // The box would clear itself, and n and N need its text.
      event.preventDefault();
      source.enter();
    });
    byId("filter").addEventListener("change", () => this.look());
  }

  look() {
    const { source } = this;
    const text = this.box.value;
    const line = /^:(\d+)$/.exec(text)?.[1];
    const escaped = text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    source.sought = text && !line ? new RegExp(`(${escaped})`, "i") : null;
    this.rows = source.sought ? source.files.flatMap((file) => this.rowsIn(file)) : [];
    source.blocks.refresh();
    byId("matches").textContent = source.sought ? "No match" : "";
    if (line) source.choose(rowOfLine(source.fileOfRow(source.row), Number(line)), true);
    if (this.rows.length === 0) return;
    // The chosen line itself may match.
    source.row--;
    this.next(1);
  }

  rowsIn(file) {
    const { sought, isShown } = this.source;
    const matches = (remark) => sought.test(remark.message) || sought.test(remark.name);
    const rows = new Set();
    file.lines.forEach((text, i) => sought.test(text) && rows.add(file.firstRow + i));
    for (const remark of file.remarks)
      if (isShown(remark) && withChildren(remark).some(matches)) rows.add(rowOfLine(file, remark.line));
    return [...rows].sort((a, b) => a - b);
  }

  next(direction) {
    const place = this.source.step(this.rows, direction);
    if (place >= 0)
      byId("matches").textContent = `${formatCount(place + 1)} of ${counted(this.rows.length, "line")}`;
  }
}
