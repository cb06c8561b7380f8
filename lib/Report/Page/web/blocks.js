// A long list in a pane, of which only the blocks near the view have elements.

const LINE_HEIGHT = 19;
/** Up to this height all is built at once, so that the browser's own search finds it. */
const EAGER_HEIGHT = 30000;

class Blocks {
  constructor(pane) {
    this.pane = pane;
    this.all = [];
    this.ofNode = new Map();
    this.watcher = new IntersectionObserver((changes) => this.follow(changes), {
      root: pane,
      rootMargin: "800px 0px",
    });
  }

  clear() {
    this.watcher.disconnect();
    this.all = [];
    this.ofNode.clear();
    this.pane.replaceChildren();
  }

  /** Gives the block's element. Its height is a guess until `render` has filled it. */
  add(firstRow, height, render) {
    const block = { firstRow, height, render, node: make("div.block"), isFilled: false };
    block.node.style.height = `${height}px`;
    this.all.push(block);
    this.ofNode.set(block.node, block);
    return block.node;
  }

  /** Call this once all blocks are added. */
  start() {
    const isShort = sumOf(this.all, (block) => block.height) <= EAGER_HEIGHT;
    for (const block of this.all) {
      if (isShort) this.fill(block);
      else this.watcher.observe(block.node);
    }
  }

  fill(block) {
    if (!block || block.isFilled) return;
    setChildren(block.node, block.render());
    block.node.style.height = "";
    block.isFilled = true;
  }

  /** Builds anew the blocks that have elements. */
  refresh() {
    for (const block of this.all) if (block.isFilled) setChildren(block.node, block.render());
  }

  follow(changes) {
    for (const { target, isIntersecting } of changes) {
      const block = this.ofNode.get(target);
      if (isIntersecting) this.fill(block);
      else if (block?.isFilled && this.isFar(target)) this.empty(block);
    }
  }

  /** The observer's word may be older than the last jump. */
  isFar(node) {
    const box = node.getBoundingClientRect();
    const view = this.pane.getBoundingClientRect();
    return box.bottom < view.top - 400 || box.top > view.bottom + 400;
  }

  empty(block) {
    if (block.node.contains(document.activeElement)) this.pane.focus({ preventScroll: true });
    block.node.style.height = `${block.node.getBoundingClientRect().height}px`;
    block.node.replaceChildren();
    block.isFilled = false;
  }

  /** Gives the element of a row, building it if need be. */
  nodeOf(row) {
    const place = firstNot(this.all.length, (i) => this.all[i].firstRow <= row) - 1;
    for (const near of [place - 1, place, place + 1]) {
      const block = this.all[near];
      if (!block || block.isFilled) continue;
      this.fill(block);
      // This makes the observer report on it, even if it never comes into view.
      this.watcher.unobserve(block.node);
      this.watcher.observe(block.node);
    }
    return this.all[place]?.node.querySelector(`[data-row="${row}"]`);
  }

  /** Scrolls only this pane. A jump puts the node near the top; else it moves the least. */
  reveal(node, isJump) {
    const view = this.pane.getBoundingClientRect();
    const top = node.getBoundingClientRect().top - view.top;
    const least = 32 + LINE_HEIGHT;
    const most = Math.max(least, this.pane.clientHeight - 3 * LINE_HEIGHT);
    this.pane.scrollTop += top - (isJump ? least + 2 * LINE_HEIGHT : clamp(top, least, most));
  }
}
