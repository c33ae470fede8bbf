// All that is known about the selected case.

/** @param {View} view */
function detailPanel(view) {
  const panel = withAttributes(el("section", "card detail"), { "aria-label": "Selected case", tabindex: 0 });
  view.addEventListener("select", () => {
    const hadFocus = panel.contains(document.activeElement);
    const c = view.data.cases[view.selected];
    panel.replaceChildren(c ? caseDetail(c, view) : el("p", "muted", "No case matches."));
    panel.scrollTop = 0;
    for (const log of panel.querySelectorAll("pre.tail")) log.scrollTop = log.scrollHeight;
    if (hadFocus) panel.focus();
  });
  return panel;
}

/** @param {Case} c @param {View} view */
function caseDetail(c, view) {
  const { texts } = view.data;
  return el("div", statusWord(c),
    el("h2", "", el("span", "badge", statusWord(c)), c.name),
    el("p", "muted", dotted(c.file, c.time, c.tokens, c.cost, c.flags, c.tags?.join(", "))),
    c.description && el("p", "", c.description),
    !!c.findings && styledText(texts[c.findings]),
    caseLinks("Blocked by", c.blockedBy ?? [], view),
    ...(c.evidence ?? []).map((evidence) => evidenceBlock(evidence.title, texts[evidence.text], evidence.tail)),
    caseLinks("Waits for", casesBehind(c.needs ?? [], view.data), view));
}

/** @param {string} title @param {string} text @param {boolean} [tail] */
function evidenceBlock(title, text, tail) {
  const block = withAttributes(el("pre", tail ? "tail" : "", text), { tabindex: 0 });
  const copy = button("link copy", async () => {
    getSelection()?.selectAllChildren(block);
    // Pages served over plain HTTP have no clipboard; the text is then left selected.
    await navigator.clipboard?.writeText(text).then(() => (copy.textContent = "Copied"), () => {});
  }, "Copy");
  return el("div", "evidence", el("h3", "", title), withAttributes(copy, { "aria-label": `Copy ${title}` }), block);
}

/** Looks through joins to the cases that they stand for. @param {number[]} needs @param {RunData} data */
function casesBehind(needs, data) {
  const found = new Set(needs);
  for (const node of found) for (const need of data.joins[node - data.cases.length] ?? []) found.add(need);
  return [...found].filter((node) => node < data.cases.length);
}

/** @param {string} title @param {number[]} indexes @param {View} view */
function caseLinks(title, indexes, view) {
  return indexes.length > 0 && paged(el("div", "links", el("h3", "", title)), indexes, 8, (index) => {
    const c = view.data.cases[index];
    return button("chip", () => view.select(index), statusMark(statusWord(c)), c.name);
  });
}
