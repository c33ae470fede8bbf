const ROW_HEIGHT = 28;

/** The list of cases, each with its span of the run. Only the rows in sight exist. */
class Timeline {
  /** @param {View} view */
  constructor(view) {
    const { cases } = view.data;
    this.view = view;
    this.span = cases.reduce((end, c) => Math.max(end, c.start + c.ms), 0) || 1;
    this.manyFiles = cases.some((c) => c.file !== cases[0].file);
    this.spent = cases.some((c) => c.tokens || c.cost);
    this.tally = withAttributes(el("span", "muted"), { role: "status" });
    this.rows = el("div", "rows");
    this.list = withAttributes(el("div", "list", this.rows), { role: "listbox", tabindex: 0, "aria-label": "Cases" });
    this.element = el("section", this.spent ? "card timeline spent" : "card timeline",
      el("div", "row axis", el("h2", "", "Timeline ", this.tally), el("span", "track", ...ticks(this.span))), this.list);

    this.list.addEventListener("scroll", () => this.draw());
    this.list.addEventListener("keydown", (event) => this.press(event));
    new ResizeObserver(() => this.draw()).observe(this.list);
    view.addEventListener("filter", () => {
      this.tally.textContent = `${count(view.matching.length)} of ${count(cases.length)} cases`;
      this.rows.style.height = `${view.matching.length * ROW_HEIGHT}px`;
    });
    view.addEventListener("select", () => this.follow());
  }

  /** Scrolls the selected case into sight. */
  follow() {
    const top = this.view.matching.indexOf(this.view.selected) * ROW_HEIGHT;
    if (top >= 0) this.list.scrollTop = Math.min(Math.max(this.list.scrollTop, top + ROW_HEIGHT - this.list.clientHeight), top);
    this.list.setAttribute("aria-activedescendant", top >= 0 ? `case-${this.view.selected}` : "");
    this.draw();
  }

  draw() {
    const first = Math.max(Math.floor(this.list.scrollTop / ROW_HEIGHT) - 10, 0);
    const inSight = this.view.matching.slice(first, first + Math.ceil(this.list.clientHeight / ROW_HEIGHT) + 20);
    this.rows.replaceChildren(...inSight.map((index, offset) => this.row(index, first + offset)));
  }

  /** @param {number} index @param {number} place */
  row(index, place) {
    const c = this.view.data.cases[index];
    const row = el("div", `row ${statusWord(c)}`,
      el("span", "label", statusMark(statusWord(c)), c.name, this.manyFiles && el("span", "muted", ` ${c.file}`)),
      this.spent && el("span", "figure muted", dotted(c.tokens, c.cost)),
      el("span", "figure", c.time),
      el("span", "track", c.time && styled(el("span", "bar"), { left: cssPercent(c.start / this.span), width: cssPercent(c.ms / this.span) })));
    row.addEventListener("click", () => this.view.select(index));
    return withAttributes(styled(row, { top: `${place * ROW_HEIGHT}px` }), {
      id: `case-${index}`, title: c.id, role: "option", "aria-selected": index === this.view.selected,
      "aria-posinset": place + 1, "aria-setsize": this.view.matching.length,
    });
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { matching, selected } = this.view;
    const page = Math.floor(this.list.clientHeight / ROW_HEIGHT);
    const step = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1, PageDown: page, PageUp: -page, End: Infinity, Home: -Infinity }[event.key];
    if (step === undefined || matching.length === 0 || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    this.view.select(matching[Math.min(Math.max(matching.indexOf(selected) + step, 0), matching.length - 1)]);
  }
}

/** Labels a few round times. @param {number} span In milliseconds. */
function ticks(span) {
  /** @type {[number, string]} */
  const [size, unit] = span >= 180_000 ? [60_000, "m"] : span >= 1500 ? [1000, "s"] : [1, "ms"];
  const end = span / size;
  const power = 10 ** Math.floor(Math.log10(end / 4));
  const step = power * ([1, 2, 5].find((n) => n * power >= end / 4) ?? 10);
  return [0, 1, 2, 3].filter((i) => i * step < end * 0.85).map((i) =>
    styled(el("span", "tick", `${Number((i * step).toPrecision(3))}${i ? unit : ""}`), { left: cssPercent((i * step) / end) }));
}
