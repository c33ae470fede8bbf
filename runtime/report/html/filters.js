/** The search box and the choices of status, group, tag and order. */
class Filters {
  /** @param {View} view */
  constructor(view) {
    const { cases, groups, counts } = view.data;
    this.view = view;
    /** @type {Set<Status>} */
    this.statuses = new Set();
    /** @type {string[] | undefined} Lower-case texts, made at the first search. */
    this.lowered = undefined;
    this.tags = [...new Set(cases.flatMap((c) => c.tags ?? []))].sort();

    this.search = withAttributes(el("input"), { type: "search", placeholder: "Search names, failures and transcripts  ( / )", "aria-label": "Search" });
    this.group = choice("Group", ["All groups", ...groups.map((group) => group.name)]);
    this.tag = choice("Tag", ["All tags", ...this.tags]);
    this.order = choice("Order", ["Written order", "By start", "Slowest first"]);
    this.chips = STATUSES.filter((status) => counts[status] > 0).map((status) => this.chip(status, counts[status]));
    this.element = withAttributes(
      el("div", "filters", this.search, ...this.chips, groups.length > 1 && this.group, this.tags.length > 0 && this.tag, this.order),
      { role: "search" });
    this.element.addEventListener("input", () => this.apply());
    addEventListener("keydown", (event) => {
      if (event.key !== "/" || event.target === this.search) return;
      event.preventDefault();
      this.search.focus();
    });
  }

  /** @param {Status} status @param {number} n */
  chip(status, n) {
    const chip = button(`chip ${status}`, () => {
      if (!this.statuses.delete(status)) this.statuses.add(status);
      chip.ariaPressed = String(this.statuses.has(status));
      this.apply();
    }, withAttributes(statusMark(status), { "aria-hidden": true }), `${count(n)} ${status}`);
    return withAttributes(chip, { "aria-pressed": false });
  }

  clear() {
    this.showGroup(-1);
  }

  /** @param {number} group */
  showGroup(group) {
    this.search.value = "";
    this.statuses.clear();
    for (const chip of this.chips) chip.ariaPressed = "false";
    this.tag.selectedIndex = 0;
    this.group.selectedIndex = group + 1;
    this.apply();
  }

  apply() {
    const { cases } = this.view.data;
    const group = this.group.selectedIndex - 1;
    const tag = this.tags[this.tag.selectedIndex - 1];
    const words = this.search.value.toLowerCase().split(/\s+/).filter(Boolean).map((word) => this.finder(word));
    const matching = [...cases.keys()].filter((i) => {
      const c = cases[i];
      return (group < 0 || c.group === group) && (tag === undefined || c.tags?.includes(tag)) &&
        (this.statuses.size === 0 || this.statuses.has(c.status)) && words.every((found) => found(c));
    });
    if (this.order.selectedIndex === 1) matching.sort((a, b) => cases[a].start - cases[b].start);
    if (this.order.selectedIndex === 2) matching.sort((a, b) => cases[b].ms - cases[a].ms);
    this.view.filter(matching);
  }

  /** Searches each shared text once. @param {string} word @returns {(c: Case) => boolean} */
  finder(word) {
    this.lowered ??= this.view.data.texts.map((text) => text.replace(/\x1b\[[\d;]+m/g, "").toLowerCase());
    const inText = this.lowered.map((text) => text.includes(word));
    return (c) => dotted(c.id, c.flags, c.description).toLowerCase().includes(word) ||
      inText[c.findings ?? 0] || (c.evidence ?? []).some((evidence) => inText[evidence.text]);
  }
}

/** @param {string} label @param {string[]} options */
function choice(label, options) {
  const select = withAttributes(el("select"), { "aria-label": label });
  for (const option of options) select.append(el("option", "", option));
  return select;
}
