// The shapes that are the page's own. Only the type checker reads this file.

type Op = Step["op"];
type Part = "target" | "hand";
type Point = [number, number];
type Layout = Pick<View, "target_cards" | "hand">;
type Sum = Pick<Step, "op" | "args" | "result">;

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
  /** The sheet that it was opened from. */
  parent?: Sheet | null;
  onEvent?(event: Json): void;
  onLeave?(): void;
  /** Asked on each view; the sheet is left once it is false. */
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
}

/** An event of the socket, or the reply of a route. */
// biome-ignore lint/suspicious/noExplicitAny: the server's tests pin these shapes
type Json = any;

interface Navigator {
  audioSession?: { type: string };
}
