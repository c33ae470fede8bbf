// The shape of the graph, apart from its drawing.

const NODE = { width: 180, joinWidth: 10, height: 26, gapX: 30, gapY: 10 };
/** More cases of one for_each than this, with the same status and edges, are drawn as one. */
const FOLD_ABOVE = 6;

/** Returns the graph's nodes: the cases in written order, then the joins that join something. @param {RunData} data */
function buildGraph({ cases, joins }) {
  const needs = [...cases.map((c) => c.needs ?? []), ...joins];
  /** @type {number[][]} */
  const dependents = needs.map(() => []);
  needs.forEach((list, i) => list.forEach((need) => dependents[need].push(i)));

  /** @type {Map<string, number[]>} */
  const alike = new Map();
  cases.forEach((c, i) => {
    const key = `${c.id.replace(/\[.*\]/, "")}|${statusWord(c)}|${needs[i]}|${dependents[i]}`;
    if (!alike.get(key)?.push(i)) alike.set(key, [i]);
  });
  /** @type {GraphNode[]} */
  const nodes = needs.map((_, i) => ({ cases: i < cases.length ? [i] : [], needs: new Set(), dependents: new Set() }));
  for (const members of alike.values()) {
    if (members.length <= FOLD_ABOVE) continue;
    nodes[members[0]].cases = members;
    for (const i of members) nodes[i] = nodes[members[0]];
  }
  needs.forEach((list, i) => list.forEach((need) => link(nodes[need], nodes[i])));
  return [...new Set(nodes)].filter((node) => node.cases.length > 0 || !dissolve(node));
}

/** @param {GraphNode} from @param {GraphNode} to */
function link(from, to) {
  from.dependents.add(to);
  to.needs.add(from);
}

/** Replaces a join by plain edges, if that takes no more of them. @param {GraphNode} join */
function dissolve(join) {
  if (join.needs.size > 1 && join.dependents.size > 1) return false;
  for (const dependent of join.dependents) dependent.needs.delete(join);
  for (const need of join.needs) {
    need.dependents.delete(join);
    for (const dependent of join.dependents) link(need, dependent);
  }
  return true;
}

/** The nodes connected to start, nearest first. @param {GraphNode} start @param {number} limit */
function reach(start, limit = Infinity) {
  const found = new Set([start]);
  for (const node of found) {
    for (const next of [...node.needs, ...node.dependents]) {
      if (found.size >= limit) return found;
      found.add(next);
    }
  }
  return found;
}

/** Splits nodes into connected parts. Those with no edge make one part for each group. @param {GraphNode[]} nodes @param {Case[]} cases */
function connectedParts(nodes, cases) {
  /** @type {Map<GraphNode, GraphNode[]>} */
  const partOf = new Map();
  /** @type {Map<number, GraphNode[]>} */
  const loose = new Map();
  /** @type {Set<GraphNode[]>} */
  const parts = new Set();
  for (const node of nodes) {
    if (!partOf.has(node) && node.needs.size + node.dependents.size === 0) {
      const { group } = cases[node.cases[0]];
      partOf.set(node, loose.get(group) ?? []);
      loose.set(group, partOf.get(node) ?? []);
    } else if (!partOf.has(node)) {
      /** @type {GraphNode[]} */
      const part = [];
      for (const member of reach(node)) partOf.set(member, part);
    }
    const part = partOf.get(node) ?? [];
    part.push(node);
    parts.add(part);
  }
  return [...parts];
}

/** Puts each node one column after the last of those that it needs. @param {GraphNode[]} nodes */
function columnsOf(nodes) {
  const waiting = new Set(nodes);
  const columns = [];
  while (waiting.size > 0) {
    const ready = [...waiting].filter((node) => ![...node.needs].some((need) => waiting.has(need)));
    const column = ready.length > 0 ? ready : [...waiting]; // a loop, which only an edited result can hold
    for (const node of column) waiting.delete(node);
    columns.push(column);
  }
  return columns;
}

/** Each node's needs, without those that it also has by way of another. @param {GraphNode[][]} columns */
function directNeeds(columns) {
  /** @type {Map<GraphNode, Set<GraphNode>>} */
  const before = new Map();
  /** @type {Map<GraphNode, GraphNode[]>} */
  const direct = new Map();
  for (const node of columns.flat()) {
    const needs = [...node.needs].filter((need) => before.has(need));
    const implied = new Set(needs.flatMap((need) => [...(before.get(need) ?? [])]));
    direct.set(node, needs.filter((need) => !implied.has(need)));
    before.set(node, new Set([...implied, ...needs]));
  }
  return direct;
}

/** Places each node as near as it can to the row of what it needs. @param {GraphNode[]} nodes */
function layOut(nodes) {
  /** @type {Map<GraphNode, Box>} */
  const boxes = new Map();
  const columns = columnsOf(nodes);
  const needs = directNeeds(columns);
  const pitch = NODE.height + NODE.gapY;
  /** @param {GraphNode} node */
  function wanted(node) {
    const rows = (needs.get(node) ?? []).flatMap((need) => boxes.get(need)?.y ?? []);
    return rows.length > 0 ? Math.min(...rows) : 0;
  }
  let x = 0;
  let height = 0;
  for (const column of columns) {
    const width = column.some((node) => node.cases.length > 0) ? NODE.width : NODE.joinWidth;
    let y = 0;
    for (const node of column.sort((a, b) => wanted(a) - wanted(b))) {
      y = Math.max(y, wanted(node));
      boxes.set(node, { x, y, width: node.cases.length > 0 ? width : NODE.joinWidth });
      y += pitch;
    }
    x += width + NODE.gapX;
    height = Math.max(height, y);
  }
  return { boxes, needs, width: x - NODE.gapX, height };
}

/** An edge that skips columns runs between the rows, so that it passes behind no node. @param {Box} from @param {Box} to */
function edgePath(from, to) {
  const [x1, y1, x2, y2] = [from.x + from.width, from.y + NODE.height / 2, to.x - 1, to.y + NODE.height / 2];
  /** @param {number} x @param {number} y @param {number} endX @param {number} endY */
  const bend = (x, y, endX, endY) => `C${(x + endX) / 2} ${y} ${(x + endX) / 2} ${endY} ${endX} ${endY}`;
  const arrow = `H${x2}m-4 -3l4 3l-4 3`;
  if (x2 - x1 < NODE.gapX * 2) return `M${x1} ${y1}${bend(x1, y1, x2 - 5, y2)}${arrow}`;
  const lane = Math.max(from.y, to.y) + NODE.height + NODE.gapY / 2;
  return `M${x1} ${y1}${bend(x1, y1, x1 + NODE.gapX, lane)}H${x2 - NODE.gapX}${bend(x2 - NODE.gapX, lane, x2 - 5, y2)}${arrow}`;
}
