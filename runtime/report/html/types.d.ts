// The data that html_data.go writes into the page.

type Status = "pass" | "fail" | "error" | "skip" | "pending";

interface RunData {
  verdict: string;
  summary: string;
  started?: string;
  counts: Record<Status, number>;
  fault: string;
  notes: string[];
  /** With ANSI styles. */
  diagnostics: string;
  groups: Group[];
  comparison?: Comparison;
  tables: Table[];
  cases: Case[];
  /** What each join needs. Joins are numbered on from the cases. */
  joins: number[][];
  texts: string[];
}

interface Group {
  verdict: string;
  name: string;
  rate: string;
  gate: string;
  counts: string;
  times: string;
  usage: string;
  reasons: string[];
  facts: string[];
  passRate?: number;
  thresholds?: number[];
  interval?: { low: number; high: number };
  /** The pass rates with and without the skill. */
  ablation?: [number, number];
}

interface Comparison {
  title: string;
  caveats: string[];
  rows: { name: string; before: string; after: string; delta: string }[];
  lists: { title: string; style: string; cases: [id: string, transition: string][] }[];
}

interface Table {
  title: string;
  head: string[];
  /** The status, then the cells. */
  rows: string[][];
}

interface Case {
  id: string;
  name: string;
  file: string;
  suite?: string;
  group: number;
  status: Status;
  degraded?: boolean;
  start: number;
  ms: number;
  /** Absent if it did not run. */
  time?: string;
  tokens?: string;
  cost?: string;
  flags?: string;
  tags?: string[];
  needs?: number[];
  blockedBy?: number[];
  description?: string;
  /** An index into texts; that text has ANSI styles. */
  findings?: number;
  evidence?: { title: string; text: number; tail?: boolean }[];
}

// The page's own.

type Child = Node | string | false | undefined;

/** A case, a join, or several cases that are drawn as one. */
interface GraphNode {
  cases: number[];
  needs: Set<GraphNode>;
  dependents: Set<GraphNode>;
}

interface Box {
  x: number;
  y: number;
  width: number;
}
