// The answers of the HTTP API, as far as the console reads them. openapi.json has them whole.

declare const uPlot: typeof import("uplot");

type Cell = string | number | bigint | boolean | null;

interface Column { name: string; type: string }
interface Shape { name: string; columns: Column[] }
interface Span { file: string; line: number; column: number; length: number; lineText: string }
interface Diagnostic { severity: string; span: Span; problem: string; help: string | null }
interface Language { keywords: string[]; types: string[]; functions: string[]; properties: string[] }
interface Checked { diagnostics: Diagnostic[]; streams: Shape[] }
interface Program { main: string; files: Record<string, string>; parameters: Record<string, string> }
interface NodeInfo { node: string; cluster: string; version: string; user: { name: string } | null }
interface Answer { columns: Column[]; rows: Cell[][] }

interface RowEvent {
  time: string;
  row: Record<string, Cell> | null;
  tombstone?: string;
  unreadable?: string;
}

interface Sent {
  sent: number;
  unreadable: number;
  refused: number;
  problems: { line: number; detail: string }[];
}

interface Input {
  stream: string;
  columns: Column[];
  origins: { part: string; path: string | null }[];
  format: string;
  timestampColumn: string | null;
  timestampFormat: string | null;
  read: number;
  rejected: number;
  lag: number;
}

interface Output { stream: string; columns: Column[]; written: number }

interface Status {
  name: string;
  state: string;
  failure: string | null;
  tasks: number;
  plannedTasks: number;
  clock: string | null;
  inputs: Input[];
  outputs: Output[];
  windows: Shape[];
  rejected: Record<string, number>;
  warnings: string[];
  diagnosis: {
    waiting: string[];
    stateBytes: number;
    statements: { into: string; rowsIn: number; rowsOut: number; rejected: number; nextTimer: string | null }[];
    stages: { id: string; tasks: number; plannedTasks: number; clock: string | null; stateBytes: number }[];
    nodes: { node: string; address: string; state: string; tasks: number; standbyTasks: number; stateBytes: number }[];
    adapters: { name: string; type: string; stream: string; state: string; rows: number; lag: number; failure: string | null }[];
  };
}

interface Deployed {
  outcome: string;
  explanation: string;
  warnings: Diagnostic[];
  notes: string[];
  changes: { kind: string; subject: string; detail: string }[];
}

interface Box { id: string; kind: string; name: string; detail: string; computes: string[] }
interface Graph { boxes: Box[]; arrows: { from: string; to: string; exchange: boolean }[]; explanation: string }
