/** What the reader has chosen. It fires "filter" and "select". */
class View extends EventTarget {
  /** @param {RunData} data */
  constructor(data) {
    super();
    this.data = data;
    this.byID = new Map(data.cases.map((c, i) => [c.id, i]));
    /** The cases that pass the filters, in the chosen order. */
    this.matching = data.cases.map((_, i) => i);
    this.selected = -1;
  }

  /** @param {number[]} matching */
  filter(matching) {
    this.matching = matching;
    if (!matching.includes(this.selected)) this.selected = this.mostTelling();
    this.dispatchEvent(new Event("filter"));
    this.dispatchEvent(new Event("select"));
  }

  /** @param {number} index */
  select(index) {
    this.selected = index;
    this.dispatchEvent(new Event("select"));
    try {
      history.replaceState(null, "", `#${encodeURIComponent(this.data.cases[index].id)}`);
    } catch {
      // Sandboxed frames refuse; only the link to the case is lost.
    }
  }

  /** The first failure or error, else the first case that did not simply pass, else the first. */
  mostTelling() {
    /** @param {...string} words */
    const first = (...words) => this.matching.find((i) => words.includes(statusWord(this.data.cases[i])));
    return first("fail", "error") ?? first("degraded", "pending") ?? this.matching[0] ?? -1;
  }

  /** The case that the page's address names. */
  linked() {
    return this.byID.get(new URLSearchParams(`id=${location.hash.slice(1)}`).get("id") ?? "");
  }
}

function start() {
  /** @type {RunData} */
  const data = JSON.parse(document.getElementById("data")?.textContent ?? "");
  const view = new View(data);
  const filters = new Filters(view);
  const explorer = el("div", "explorer", filters.element, new Graph(view).element, el("div", "split", new Timeline(view).element, detailPanel(view)));
  const reveal = () => explorer.scrollIntoView({ block: "start" });
  const main = el("main", "", header(data));
  if (data.diagnostics) main.append(el("section", "card", styledText(data.diagnostics)));
  if (data.groups.length > 0) main.append(groupsCard(data.groups, (group) => (filters.showGroup(group), reveal())));
  if (data.comparison) main.append(comparisonCard(data.comparison, view, (index) => (filters.clear(), view.select(index), reveal())));
  main.append(...data.tables.map(tableCard));
  if (data.cases.length > 0) main.append(explorer);
  document.querySelector("main")?.replaceWith(main);

  view.selected = view.linked() ?? -1;
  view.filter(view.matching);
  addEventListener("hashchange", () => {
    const index = view.linked();
    if (index !== undefined) view.select(index);
  });
}
