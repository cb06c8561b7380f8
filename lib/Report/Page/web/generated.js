// The pane of generated code, which follows the chosen line of the source.

const TARGET_NAMES = new Map([
  ["multicore", "for the cores"],
  ["cuda", "for the device"],
  ["launch", "to launch kernels"],
]);
const LINE_DIRECTIVE = /^\s*#\s*line\s+(\d+)(?:\s+"(.*)")?/;
const BARE_DECLARATION = /^\s*\w[\w *]{0,200}[ *]\w+;$/;

/**
 * The emitter leaves a directive out where counting on gives the right line, but also before
 * code of its own. A statement of the user's starts with a word of the user's line.
 */
function standsFor(text, usersLine = "") {
  const word = /^[\s*(]*(\w+)/.exec(text)?.[1];
  return word && !BARE_DECLARATION.test(text) && usersLine.slice(0, LONGEST_LINE).split(/\W/).includes(word);
}

/** Drops the #line directives, and notes for each other line the user's line, or 0. */
function mapLines(code, file) {
  const lines = [];
  const origins = [];
  let stated = 0;
  let since = 0;
  let isOurs = true;
  for (const text of code.text.trimEnd().split("\n")) {
    const directive = LINE_DIRECTIVE.exec(text);
    if (directive) {
      [stated, since] = [Number(directive[1]), 0];
      if (directive[2] !== undefined) isOurs = namesFile(directive[2], file.name);
      continue;
    }
    const line = stated + since++;
    const isSure = line === stated || (line <= code.endLine && standsFor(text, file.lines[line - 1]));
    lines.push(text);
    origins.push(stated && isOurs && isSure ? line : 0);
  }
  return { lines, origins };
}

/** Leaves out of the comparison all that a directive may have escaped. */
function namesFile(spelled, name) {
  const letters = (text) => baseName(text).replace(/[^a-z]/gi, "");
  return letters(spelled.replace(/\\(?:x[\da-f]{2}|.)/gi, "")) === letters(name);
}

class GeneratedPane {
  /** `goTo(file, line)` chooses a line of the source. */
  constructor(goTo) {
    this.pane = byId("generated-pane");
    this.blocks = new Blocks(this.pane);
    this.choices = [];
    byId("target").addEventListener("change", (event) => {
      this.target = this.choices[event.target.value].target;
      this.show(this.choices[event.target.value]);
    });
    byId("show-generated").addEventListener("click", () => this.setOpen(!this.isOpen));
    this.pane.addEventListener("click", (event) => {
      const line = Number(event.target.closest(".line")?.dataset.line);
      if (!line) return;
      this.staysPut = true;
      goTo(this.file, line);
      this.staysPut = false;
    });
  }

  setOpen(isOpen) {
    this.isOpen = isOpen;
    if (!isOpen && byId("generated").contains(document.activeElement)) byId("source-pane").focus();
    byId("generated").hidden = !isOpen;
    byId("show-generated").setAttribute("aria-pressed", isOpen);
    if (this.file) this.follow(this.file, this.line);
  }

  /** Shows the code of the region at this line, or else of the nearest. */
  follow(file, line) {
    Object.assign(this, { file, line });
    if (!this.isOpen) return;
    const distance = (code) => Math.max(code.line - line, line - code.endLine, 0);
    const region = regionAt(file, line);
    const isOfRegion = (code) => region.line <= code.endLine && code.line <= region.endLine;
    const near = region ? file.code.filter(isOfRegion) : file.code;
    const least = near.reduce((least, code) => Math.min(least, distance(code)), Infinity);
    const rank = (code) => [...TARGET_NAMES.keys()].indexOf(code.target);
    this.choices = near.filter((code) => distance(code) === least);
    this.choices.sort((a, b) => rank(a) - rank(b)).splice(50);
    const options = this.choices.map((code, value) =>
      make("option", { value }, `${code.function}, ${TARGET_NAMES.get(code.target) ?? code.target}`),
    );
    setChildren(byId("target"), options).hidden = options.length === 0;
    const kept = this.choices.find((code) => code === this.code);
    this.show(kept ?? this.choices.find((code) => code.target === this.target) ?? this.choices[0]);
  }

  show(code) {
    if (!code || code !== this.code) this.load(code);
    if (!code) return;
    byId("target").value = this.choices.indexOf(code);
    for (const node of this.pane.querySelectorAll(".line"))
      node.classList.toggle("chosen", Number(node.dataset.line) === this.line);
    const first = this.origins.indexOf(this.line);
    if (first >= 0 && this.line && !this.staysPut) this.blocks.reveal(this.blocks.nodeOf(first), true);
  }

  load(code) {
    this.code = code;
    this.blocks.clear();
    this.pane.scrollTo(0, 0);
    if (!code) {
      this.pane.append(make("p.absent", {}, "No loops were generated for these lines."));
      return;
    }
    const { lines, origins } = mapLines(code, this.file);
    this.origins = origins;
    this.pane.style.setProperty("--digits", String(code.endLine).length);
    for (let first = 0; first < lines.length; first += 100) {
      const part = lines.slice(first, first + 100);
      const render = () => part.map((text, i) => this.renderLine(first + i, text));
      this.pane.append(this.blocks.add(first, part.length * LINE_HEIGHT, render));
    }
    this.blocks.start();
  }

  renderLine(row, text) {
    const line = this.origins[row] || undefined;
    return make(
      line === this.line ? "div.line.chosen" : "div.line",
      { "data-row": row, "data-line": line },
      make("span.number", {}, line && String(line)),
      colouredLine(text, false),
    );
  }
}
