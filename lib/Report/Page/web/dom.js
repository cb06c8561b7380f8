"use strict";
// Builds elements. Strings become text nodes, so nothing is ever read as markup.

const byId = (id) => document.getElementById(id);

/** Children may be strings, nodes or lists of them; false and null are left out. */
function fillIn(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes))
    if (value !== undefined) node.setAttribute(name, value);
  for (const child of children.flat(Infinity)) if (child) node.append(child);
  return node;
}

/** The tag may have classes, as in "td.figure". */
function make(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const node = document.createElement(name);
  node.className = classes.join(" ");
  if (classes.length === 0) node.removeAttribute("class");
  return fillIn(node, attributes, children);
}

function draw(name, attributes = {}, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  return fillIn(node, attributes, children);
}

function setChildren(node, ...children) {
  node.replaceChildren();
  return fillIn(node, {}, children);
}

/** Text on a bar that is filled to the given part of 1. */
function meter(part, ...children) {
  const node = make("span.meter", {}, children);
  node.style.setProperty("--part", `${100 * clamp(part || 0, 0, 1)}%`);
  return node;
}

/** Says why a part of the report is empty. */
const absent = (...children) => make("p.absent.card", {}, children);
const command = (text) => make("code", {}, text);
const fact = (name, value) => make("div", {}, make("dt", {}, name), make("dd", {}, value));

/**
 * Appends the first items to `parent`, and gives a button that appends more, or null
 * if there are no more. So no list can be long enough to stall the page.
 */
function appendInPages(parent, items, first, render) {
  let shown = 0;
  const show = (count) => {
    fillIn(parent, {}, items.slice(shown, shown + count).map(render));
    shown += count;
    button.textContent = `Show more (${formatCount(items.length - shown)} left)`;
  };
  const button = make("button.more");
  button.addEventListener("click", () => {
    const last = parent.lastElementChild;
    show(100);
    if (shown < items.length) return;
    button.remove();
    last.nextElementSibling.tabIndex = -1;
    last.nextElementSibling.focus();
  });
  show(items.length <= first + 2 ? items.length : first);
  return shown < items.length ? button : null;
}

/** A column is { title, cell(item), kind, hint }, where kind is "figure" or "prose". */
function table(name, columns, items, first = 10) {
  const tagOf = (tag, column) => (column.kind ? `${tag}.${column.kind}` : tag);
  const heads = columns.map((c) => make(tagOf("th", c), { scope: "col", title: c.hint }, c.title));
  const body = make("tbody");
  const more = appendInPages(body, items, first, (item) =>
    make("tr", {}, columns.map((column) => make(tagOf("td", column), {}, column.cell(item)))),
  );
  const whole = make("table", { "aria-label": name }, make("thead", {}, make("tr", {}, heads)), body);
  return make("div.table.card", {}, whole, more);
}

const figureColumn = (title, cell, hint) => ({ title, cell, hint, kind: "figure" });
const boundedName = (text) => make("bdi.name", { title: text }, text);
