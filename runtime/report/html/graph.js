const SVG = "http://www.w3.org/2000/svg";
/** A larger part of the graph is drawn only around one case. */
const PART_NODES = 120;
const PARTS_AT_FIRST = 24;

/** Draws the parts of the graph that hold a matching case, those with problems first. */
class Graph {
  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.parts = connectedParts(buildGraph(view.data), view.data.cases);
    /** @type {{node: GraphNode, part: GraphNode[]}[]} By case. */
    this.places = new Array(view.data.cases.length);
    for (const part of this.parts) for (const node of part) for (const i of node.cases) this.places[i] = { node, part };
    /** @type {Map<GraphNode, Element[]>} Each drawn node's element, then its edges. */
    this.drawn = new Map();
    /** @type {Set<number>} */
    this.matching = new Set();
    this.canvas = withAttributes(el("div", "canvas"), { tabindex: 0, role: "group", "aria-label": "Graph of the cases" });
    this.element = el("section", "card graph", el("h2", "", "Graph ", el("span", "muted", "each case waits for those that point to it")), this.canvas);
    view.addEventListener("filter", () => this.draw());
    view.addEventListener("select", () => this.follow());
  }

  draw() {
    const { data, matching, selected } = this.view;
    this.matching = new Set(matching);
    const telling = matching.filter((i) => !["pass", "skip"].includes(statusWord(data.cases[i])));
    /** @type {Map<GraphNode[], GraphNode>} Each part to draw, and the node that it is drawn for. */
    const chosen = new Map();
    for (const i of [selected, ...telling, ...matching]) {
      const place = this.places[i];
      if (place && !chosen.has(place.part)) chosen.set(place.part, place.node);
    }
    this.drawn.clear();
    this.canvas.replaceChildren();
    paged(this.canvas, [...chosen], PARTS_AT_FIRST, ([part, centre]) => this.figure(part, centre));
  }

  /** Marks the selected case and its edges, and brings it into sight. */
  follow() {
    for (const marked of this.canvas.querySelectorAll(".current")) marked.classList.remove("current");
    const node = this.places[this.view.selected]?.node;
    if (!node) return;
    if (!this.drawn.has(node)) this.draw();
    const elements = this.drawn.get(node) ?? [];
    for (const element of elements) element.classList.add("current");
    const [box, frame] = [elements[0].getBoundingClientRect(), this.canvas.getBoundingClientRect()];
    if (box.left < frame.left || box.right > frame.right) this.canvas.scrollLeft += box.left - frame.left - frame.width / 2;
    if (box.top < frame.top || box.bottom > frame.bottom) this.canvas.scrollTop += box.top - frame.top - frame.height / 2;
  }

  /** @param {GraphNode[]} part @param {GraphNode} centre */
  figure(part, centre) {
    const { cases, groups } = this.view.data;
    const loose = centre.needs.size + centre.dependents.size === 0;
    const near = loose ? new Set([centre, ...part.slice(0, PART_NODES - 1)]) : reach(centre, PART_NODES);
    const nodes = part.filter((node) => near.has(node));
    const members = nodes.flatMap((node) => node.cases).map((i) => cases[i]);
    /** @param {(c: Case) => string | undefined} field */
    const shared = (field) => members.every((c) => field(c) === field(members[0])) && field(members[0]);
    const suite = shared((c) => c.suite) || "";
    const caption = dotted(shared((c) => c.file) || [...new Set(members.map((c) => groups[c.group]?.name))].slice(0, 8).join(", "), suite, loose && nodes.length > 1 && "independent",
      nodes.length < part.length && `${count(nodes.length)} of ${count(part.length)} nodes, around the selected case`);
    for (const node of nodes) this.drawn.set(node, [this.nodeElement(node, suite)]);
    const body = loose ? el("div", "loose", ...nodes.map((node) => this.drawn.get(node)?.[0])) : this.diagram(nodes);
    return el("figure", "", el("figcaption", "muted", caption), body);
  }

  /** @param {GraphNode} node @param {string} suite Left out of the label. */
  nodeElement(node, suite) {
    if (node.cases.length === 0) return withAttributes(el("span", "join"), { title: "Waits for all that point to it" });
    const first = node.cases.find((i) => this.matching.has(i));
    const c = this.view.data.cases[first ?? node.cases[0]];
    const name = suite && c.name.startsWith(`${suite}/`) ? c.name.slice(suite.length + 1) : c.name;
    const element = button(`node ${statusWord(c)}${first === undefined ? " faded" : ""}`, () => this.view.select(first ?? node.cases[0]),
      statusMark(statusWord(c)), node.cases.length > 1 && el("b", "", `${count(node.cases.length)} × `), node.cases.length > 1 ? name.replace(/\[.*\]/, "[…]") : name);
    // The list of cases is the way through them by keyboard, and the graph follows it.
    return withAttributes(element, { title: dotted(c.id, statusWord(c), c.time, c.tokens, c.cost), tabindex: -1 });
  }

  /** @param {GraphNode[]} nodes */
  diagram(nodes) {
    const { boxes, needs, width, height } = layOut(nodes);
    const edges = withAttributes(document.createElementNS(SVG, "svg"), { width, height, "aria-hidden": true });
    const diagram = styled(el("div", "diagram", edges), { width: `${width}px`, height: `${height}px` });
    for (const [node, box] of boxes) {
      const element = /** @type {HTMLElement} */ (this.drawn.get(node)?.[0]);
      diagram.append(styled(element, { left: `${box.x}px`, top: `${box.y}px`, width: `${box.width}px` }));
      for (const need of needs.get(node) ?? []) {
        const from = boxes.get(need);
        if (!from) continue;
        const edge = edges.appendChild(withAttributes(document.createElementNS(SVG, "path"), { d: edgePath(from, box) }));
        for (const end of [node, need]) this.drawn.get(end)?.push(edge);
      }
    }
    return diagram;
  }
}
