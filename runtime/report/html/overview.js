// The top of the page: the verdict, the groups and the baseline.

/** @type {Status[]} */
const STATUSES = ["pass", "fail", "error", "pending", "skip"];

/** @param {RunData} data */
function header(data) {
  const verdict = data.verdict || "error";
  const shares = STATUSES.filter((s) => data.counts[s] > 0).map((s) => styled(el("span", s), { flexGrow: String(data.counts[s]) }));
  return el("header", verdict,
    el("div", "headline",
      el("h1", "", verdict),
      el("div", "",
        el("p", "summary", data.summary),
        el("p", "muted", dotted("skilltest", data.started && new Date(data.started).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })))),
      themeButton()),
    el("div", "shares", ...shares),
    data.fault && el("p", "reason", data.fault),
    paged(el("div"), data.notes, 5, (note) => el("p", "muted", note)));
}

function themeButton() {
  const root = document.documentElement;
  /** @param {boolean} dark */
  function apply(dark) {
    root.dataset.theme = dark ? "dark" : "light";
    toggle.textContent = dark ? "Light" : "Dark";
  }
  const toggle = button("chip theme", () => apply(root.dataset.theme !== "dark"));
  const preference = matchMedia("(prefers-color-scheme: dark)");
  preference.addEventListener("change", () => apply(preference.matches));
  apply(preference.matches);
  return toggle;
}

/** @param {Group[]} groups @param {(index: number) => void} onChoose */
function groupsCard(groups, onChoose) {
  const card = withAttributes(el("section", "card groups"), { "aria-label": "Groups" });
  return paged(card, groups, 12, (group, index) => el("div", `group ${group.verdict}`,
    el("span", "badge", group.verdict),
    withAttributes(button("link name", () => onChoose(index), group.name), { title: "Show only this group's cases" }),
    el("strong", "rate", group.rate),
    group.passRate === undefined ? el("span") : withAttributes(meter(group.passRate, group.thresholds, group.interval), { title: dotted(group.rate, group.gate) }),
    el("span", "figures", group.counts, el("span", "muted", dotted(group.gate, group.times, group.usage))),
    groupNotes(group)));
}

/** @param {Group} group */
function groupNotes(group) {
  return el("div", "notes",
    ...group.reasons.map((reason) => el("p", "reason", reason)),
    ...group.facts.map((fact) => el("p", "muted", fact)),
    group.ablation && el("div", "ablation", "With the skill", meter(group.ablation[0]), "Without it", meter(group.ablation[1])));
}

/** @param {number} rate @param {number[]} thresholds @param {Group["interval"]} [interval] */
function meter(rate, thresholds = [], interval) {
  return el("span", "meter",
    styled(el("span", "level"), { width: cssPercent(rate) }),
    interval && styled(el("span", "interval"), { left: cssPercent(interval.low), width: cssPercent(interval.high - interval.low) }),
    ...thresholds.map((threshold) => styled(el("span", "threshold"), { left: cssPercent(threshold) })));
}

/** @param {Comparison} comparison @param {View} view @param {(index: number) => void} onChoose */
function comparisonCard(comparison, view, onChoose) {
  /** @param {[string, string]} change */
  function changedCase([id, transition]) {
    const index = view.byID.get(id);
    return el("p", "", index === undefined ? id : button("link", () => onChoose(index), id), el("span", "muted", ` ${transition}`));
  }
  const shifts = comparison.rows.map((row) =>
    el("div", "", el("p", "muted", row.name), el("strong", "", row.delta), el("p", "", `${row.before} → ${row.after}`)));
  const lists = comparison.lists.map((list) =>
    paged(el("div", "", el("h3", `sgr${list.style}`, `${count(list.cases.length)} ${list.title}`)), list.cases, 5, changedCase));
  return el("section", "card comparison",
    el("h2", "", comparison.title),
    ...comparison.caveats.map((caveat) => el("p", "reason yellow", caveat)),
    el("div", "changes", el("div", "shifts", ...shifts), ...lists, lists.length === 0 && el("p", "muted", "No case changed.")));
}

/** @param {Table} table */
function tableCard({ title, head, rows }) {
  const body = paged(el("tbody"), rows, 25, ([status, ...cells]) =>
    el("tr", "", el("td", "", status && statusMark(status)), ...cells.map((cell) => el("td", "", cell))));
  const heads = el("tr", "", el("td"), ...head.map((name) => el("th", "muted", name)));
  return el("section", "card table", el("h2", "", title), el("table", "", el("thead", "", heads), body));
}
