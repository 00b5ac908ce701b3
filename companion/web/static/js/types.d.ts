// The shapes that the page's modules share. Only the type checker reads this file.

type Op = "+" | "-" | "*" | "/" | "^" | "root" | "square" | "sqrt" | "!";
type Part = "target" | "hand";
type Point = [number, number];

interface RuleSet {
  name: string;
  piece: "card" | "tile";
  pack: string[];
  target_size: number;
  hand_size: number;
  operations: Op[];
  seconds: number;
  calls_stop_the_clock: boolean;
  bands: [distance: number, points: number][];
  strict_powers: boolean;
  ask_totals: boolean;
  everyone_scores: boolean;
}

interface Card {
  rank: string | null;
  id: number | null;
  suit: string | null;
  corners: Point[] | null;
}

interface Layout {
  target_cards: Card[];
  hand: Card[];
  picture_size: Point | null;
}

interface Player {
  id: string;
  name: string;
  left: boolean;
  points: number;
  handicap: { head_start: number; allowance: number; extra_time: number };
  /** Seconds before this player may call. */
  calls_in?: number;
}

interface Claim {
  player: string;
  number: number;
  accepted?: boolean | null;
}

interface Verdict {
  player: string | null;
  claimed: number;
  accepted: boolean;
  basis: string;
  working: string | null;
  helped_by?: "allowance" | "head_start" | "extra_time";
  valid?: boolean;
  value?: number | string | null;
  message?: string;
  span?: [number, number] | null;
}

interface Step {
  op: Op;
  args: (number | string)[];
  result: number | string;
}

interface Demonstration {
  value: number;
  distance: number;
  idea: string;
  card: number;
  step: number;
  steps: (Step & { from: { card?: number }[] })[];
}

interface View extends Layout {
  run: string;
  moment: string;
  phase: "waiting" | "mending" | "thinking" | "hearing" | "declaring" | "explaining" | "asleep";
  waiting_for: string;
  captions: string[];
  paused: boolean;
  allowed: string[];
  rules: string;
  rule_set: RuleSet;
  lesson: string[];
  house: { seconds: number | null; camera: boolean; lan: boolean; source: string; first_game: boolean };
  options: {
    working_seconds: number;
    hold_answer: boolean;
    difficulty: string | null;
    drill: string | null;
    drills: string[];
  };
  finish: { message: string } | null;
  closest_possible: number;
  practice: { total_possible: number; possible?: number; value?: number; points?: number } | null;
  game_id: number | null;
  round_id: number | null;
  round_number: number | null;
  rounds: number | null;
  over: boolean;
  target: number | null;
  seen: (Card & { corners: Point[]; doubt: string | null })[];
  deal: (Layout & { number: number }) | null;
  clock: { length: number | null; left: number | null; running: boolean };
  deadline: { kind: string; left: number; warned: boolean; held: boolean } | null;
  players: string[];
  roster: Player[];
  scores: Record<string, number>;
  total: number;
  streak: number;
  results: { number: number; target: number; winners: string[]; points: number; won: Record<string, number> }[];
  called: string[];
  hearing: Claim | null;
  next_callers: string[];
  declarations: Claim[];
  yet_to_declare: string[];
  agreeing: Claim[];
  working: { steps: string[]; value: number | string | null } | null;
  kept: string[];
  verdict: Verdict | null;
  check: Verdict | null;
  winners: string[];
  demonstration: Demonstration | null;
  undo: { move: string; label: string } | null;
  listening: { state: "off" | "listening" | "deaf"; heard: string | null } | null;
}

/** What `h` returns. */
interface Described {
  tag: string;
  key: unknown;
  attributes: Attributes;
  children: (Described | string | number)[];
}
type Attributes = Record<string, unknown>;
type Child = Described | string | number | boolean | null | undefined | readonly Child[];

interface Sheet {
  title: string;
  body(): Child;
  wide?: boolean;
  onKey?(event: KeyboardEvent): void;
  /** Asked on each view; the sheet closes once it is false. */
  stillWanted?(view: View): boolean;
}

interface State {
  /** Null until the first has come, and until then only the splash is drawn. */
  view: View;
  link: "connecting" | "open" | "lost" | "full";
  /** Why the table is full. */
  refusal: string;
  /** The number of the newest. */
  picture: number | null;
  /** Null until asked, and "" for a screen that everyone shares. */
  me: string | null;
  sheet: Sheet | null;
  notice: string;
  /** Whichever came last, or was asked for. */
  showing: "answer" | "verdict" | "champion";
}

/** An event of the socket, or the reply of a route. */
// biome-ignore lint/suspicious/noExplicitAny: the server's tests pin these shapes
type Json = any;

interface Navigator {
  audioSession?: { type: string };
}
