// Building blocks. Text only ever becomes text nodes.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function el(tag, className = "", ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  for (const child of children) if (child) node.append(child);
  return node;
}

/**
 * @template {Element} T
 * @param {T} node
 * @param {Record<string, string | number | boolean>} attributes
 * @returns {T}
 */
function withAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  return node;
}

/**
 * @template {HTMLElement} T
 * @param {T} node
 * @param {Partial<CSSStyleDeclaration>} style
 * @returns {T}
 */
function styled(node, style) {
  Object.assign(node.style, style);
  return node;
}

/** @param {string} className @param {() => void} onClick @param {...Child} children */
function button(className, onClick, ...children) {
  const node = el("button", className, ...children);
  node.addEventListener("click", onClick);
  return node;
}

/** @param {number} share @returns {string} */
function cssPercent(share) {
  return `${share * 100}%`;
}

/** @param {number} n @returns {string} */
function count(n) {
  return n.toLocaleString("en");
}

/** @param {...(string | false | undefined)} parts @returns {string} */
function dotted(...parts) {
  return parts.filter(Boolean).join(" · ");
}

/** @param {Case} c @returns {string} */
function statusWord(c) {
  return c.degraded ? "degraded" : c.status;
}

/** A sign as well as a colour, for those who cannot tell the colours apart. @param {string} word */
function statusMark(word) {
  return withAttributes(el("span", `mark ${word}`), { role: "img", "aria-label": word });
}

/** Draws text that the terminal's renderer styled. @param {string} text */
function styledText(text) {
  const block = el("pre", "findings");
  for (const line of text.split("\n")) {
    const parts = line.split(/\x1b\[([\d;]+)m/);
    // A spec's line and its carets must not wrap.
    const row = block.appendChild(el("div", / │ $/.test(parts[2] ?? "") ? "" : "wraps"));
    for (let i = 0; i < parts.length; i += 2) {
      const codes = i === 0 ? "0" : parts[i - 1];
      row.append(codes === "0" ? parts[i] : el("span", codes.replace(/(\d+);?/g, "sgr$1 "), parts[i]));
    }
  }
  return withAttributes(block, { tabindex: 0 });
}

/**
 * Fills parent with the first items, and a button that brings more.
 * @template T
 * @param {HTMLElement} parent
 * @param {T[]} items
 * @param {number} first
 * @param {(item: T, index: number) => Node} draw
 */
function paged(parent, items, first, draw) {
  let shown = 0;
  const more = button("link more", () => show(200));
  /** @param {number} n */
  function show(n) {
    for (const item of items.slice(shown, shown + n)) more.before(draw(item, shown++));
    more.textContent = `${count(items.length - shown)} more`;
    if (shown === items.length) more.remove();
  }
  parent.append(more);
  show(first);
  return parent;
}
