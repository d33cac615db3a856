export type Colouring = "plain" | "colourful" | "age" | "trails";

export type Command =
  | "step"
  | "back"
  | "halt"
  | "finishScrub"
  | "cancel"
  | "reset"
  | "clear"
  | "undo"
  | "redo"
  | "fit"
  | "release"
  | "abandon"
  | "leave"
  | "cursor"
  | "toggle"
  | "identify"
  | "settle"
  | "openGhost"
  | "selectAll"
  | "dismiss"
  | "move"
  | "place"
  | "delete"
  | "clearOutside"
  | "invert"
  | "clockwise"
  | "anticlockwise"
  | "flipX"
  | "flipY";

/** Left, top, right and bottom, in device pixels. */
export type Edges = Float64Array;

/** The x and y of each cell's top-left, in device pixels. */
export type Corners = Float64Array;

export interface Scene {
  /** The image's size. Each of its pixels is `2^level` cells wide, and `pixel` device pixels. */
  width: number;
  height: number;
  level: number;
  pixel: number;
  /** Where its top-left goes. */
  x: number;
  y: number;
  grid?: Edges;
  selection?: Edges;
  ghost?: Edges;
  cursor?: Edges;
  births: Corners;
  deaths: Corners;
  explained?: Edges;
  liveNeighbours: Corners;
  deadNeighbours: Corners;
  sentence: string;
}

export interface Identity {
  kind: "still life" | "oscillator" | "spaceship" | "dies" | "unknown";
  name?: string;
  description: string;
  heading: string;
  after: number;
}

export interface Objects {
  type: "objects";
  whole: Identity;
  generation: bigint;
  settled: boolean;
  kinds: { identity: Identity; label: string; count: number; thumbnail: ImageData }[];
  moreKinds: number;
}

export interface Status {
  generation: bigint;
  population: bigint;
  /** Counts every change of the board; `edits` leaves out the passing of time. */
  revision: number;
  edits: number;
  name: string;
  author: string;
  rule: string;
  ruleName?: string;
  lastState: number;
  /** Bit sets, if the count of neighbours alone decides. */
  counts?: { birth: number; survival: number; neighbours: number };
  pen: number;
  grid?: { suffix: string; width: number; height: number };
  /** Where Reset leads, and the ends of the timeline. */
  start: bigint;
  first: bigint;
  end: bigint;
  canUndo: boolean;
  canRedo: boolean;
  selection?: { width: bigint; height: bigint };
  ghost?: { canOpen: boolean };
  cursor?: { x: bigint; y: bigint; state: number };
  colouring: Colouring;
  autoFit: boolean;
  explaining: boolean;
  hasWork: boolean;
  replaying: boolean;
  busy?: { label: string; progress?: number };
  /** Generation and population in turn, while plotting is on. */
  plot?: Float64Array;
  /** The answer to a question; it is reported once. */
  finding?: Objects | { type: "gif"; bytes: Uint8Array<ArrayBuffer>; frames: number; loops: boolean };
  /** What the cells take, and the size of the whole WebAssembly memory. */
  bytes: number;
  heapBytes: number;
}

export interface LibraryEntry {
  name: string;
  group: string;
  claim: string;
  credit: string;
  sentence: string;
  thumbnail: ImageData;
}

export interface NamedRule {
  name: string;
  rule: string;
  about: string;
}
