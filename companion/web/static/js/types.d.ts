// What the companion sends. `python -m tests.web.typescript` writes this file from the Python types.

interface View extends ViewAdditions {
  phase: string;
  waiting_for: string;
  paused: boolean;
  allowed: string[];
  rules: string;
  rule_set: RuleSet;
  lesson: string[];
  round_id: number | null;
  round_number: number | null;
  rounds: number | null;
  over: boolean;
  target: number | null;
  target_cards: Card[];
  hand: Card[];
  drawn: boolean;
  seen: SeenCard[];
  picture_size: [number, number] | null;
  clock: ClockView;
  players: string[];
  scores: Record<string, number>;
  streak: number;
  called: string[];
  hearing: Claim | null;
  declarations: Claim[];
  verdict: Ruling | null;
  verdicts: Ruling[];
  winners: string[];
  hints: number;
  hint: string | null;
  may: Record<string, string[]>;
  reach: Record<string, [number, number]>;
  demonstration: Demonstration | null;
  moment: string;
  deadline: DeadlineView | null;
  next_callers: string[];
  yet_to_declare: string[];
  passed: string[];
  agreeing: Claim[];
  working: Working | null;
  kept: string[];
  check: Ruling | null;
  undo: Undo | null;
  overrule: string | null;
  roster: Player[];
  total: number;
  results: Result[];
  closest_possible: number;
  practice: Practice | null;
  options: OptionsView;
  finish: Finish | null;
  proposal: ProposalView | null;
  changes: ChangeView[];
  captions: string[];
  game_id: number | null;
  listening: Listening | null;
  question: string | null;
}

interface RuleSet {
  name: string;
  piece: "card" | "tile";
  pack: string[];
  target_size: number;
  hand_size: number;
  operations: ("+" | "-" | "*" | "/" | "^" | "root" | "square" | "sqrt" | "!")[];
  seconds: number;
  time_calls: number[];
  calls_stop_the_clock: boolean;
  bands: [number, number][];
  strict_powers: boolean;
  ask_totals: boolean;
  second_try: boolean;
  everyone_scores: boolean;
}

interface Card {
  rank: string | null;
  values: number[];
  id: number | null;
  suit: string | null;
  corners: [[number, number], [number, number], [number, number], [number, number]] | null;
}

interface SeenCard {
  id: number;
  rank: "A" | "2" | "3" | "4" | "5" | "6" | "7" | "8" | "9" | "10" | "J" | "Q" | "K" | null;
  suit: "C" | "D" | "H" | "S" | null;
  confidence: number;
  corners: [[number, number], [number, number], [number, number], [number, number]];
  doubt: "too_small" | "glare" | "covered" | "cut_by_edge" | "unknown_index" | "joker" | "unclear" | "too_low" | "too_dark" | "blurred" | "ambiguous_letter" | "unconfirmed" | null;
  laid_at: number | null;
}

interface ClockView {
  length: number | null;
  left: number | null;
  running: boolean;
}

interface Claim {
  player: string;
  number: number;
  accepted: boolean | null;
}

interface Ruling {
  valid?: boolean;
  value?: number | string;
  distance?: number | string;
  points?: number;
  problem?: "unreadable" | "operation_not_allowed" | "unavailable_number" | "too_large" | "not_positive" | "not_whole" | "wrong_arithmetic";
  failing_step?: number;
  readings?: string[];
  steps?: Step[];
  message?: string;
  player: string | null;
  claimed: number;
  accepted: boolean;
  basis: "judged" | "agreed" | "conceded" | "timed_out" | "overruled" | "checked";
  working: string | null;
  helped_by?: "allowance" | "head_start" | "extra_time";
  span?: [number, number] | null;
}

interface Step {
  op: "+" | "-" | "*" | "/" | "^" | "root" | "square" | "sqrt" | "!";
  args: (number | string)[];
  from: Record<string, number>[];
  result: number | string;
}

interface Demonstration {
  target: number;
  value: number;
  distance: number;
  band?: string;
  points?: number;
  card?: number;
  steps: Step[];
  idea: string;
  step: number;
  places: number[];
  card_ids: number[];
  player: string | null;
}

interface DeadlineView {
  kind: "working" | "name" | "declaring" | "answer" | "deal" | "correcting";
  left: number;
  warned: boolean;
  held: boolean;
}

interface Working {
  steps: string[];
  value: number | string;
  values: (number | string)[];
}

interface Undo {
  move: string;
  label: string;
}

interface Player {
  id: string;
  name: string;
  left: boolean;
  points: number;
  handicap: Handicap;
  calls_in?: number;
}

interface Handicap {
  head_start: number;
  allowance: number;
  extra_time: number;
}

interface Result {
  winners: string[];
  points: number;
  won: Record<string, number>;
  number: number;
  round_id: number;
  target: number | null;
}

interface Practice {
  player: string | null;
  asks_who: boolean;
  total: number;
  total_possible: number;
  possible?: number;
  value?: number;
  distance?: number;
  points?: number;
}

interface OptionsView {
  strict_powers: boolean | null;
  operations: ("+" | "-" | "*" | "/" | "^" | "root" | "square" | "sqrt" | "!")[] | null;
  target_cards: number | null;
  hand_size: number | null;
  ask_totals: boolean | null;
  everyone_scores: boolean | null;
  seconds: number | null;
  clock: boolean | null;
  first_to: number | null;
  working_seconds: number | null;
  hold_answer: boolean | null;
  difficulty: "easy" | "medium" | "hard" | "any" | null;
  drill: "tables" | "squares" | "factorials" | "adjusting" | null;
  drills: ("tables" | "squares" | "factorials" | "adjusting")[];
}

interface Finish {
  player: string | null;
  message: string;
  kept: number;
  steps: Step[];
}

interface ProposalView {
  message: string;
  player: string | null;
}

interface ChangeView {
  message: string;
  by: string | null;
}

interface Listening {
  state: "off" | "listening" | "deaf";
  heard: string | null;
}

interface ViewAdditions {
  run: string;
  house: House;
  deal: Deal | null;
}

interface House {
  camera: boolean;
  source: string;
  lan: boolean;
  first_game: boolean;
}

interface Deal {
  number: number;
  target_cards: Card[];
  hand: Card[];
  picture_size: [number, number] | null;
}

interface Seat {
  name: string | null;
  why: "removed" | "taken" | null;
  label: string;
  table: boolean;
  players: string[];
}
