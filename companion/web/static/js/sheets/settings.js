// What holds for this game, for this device, and from the next start.

import { button, choice, field, form } from "../controls.js";
import { h } from "../dom.js";
import { act, ask } from "../link.js";
import { speech, wantSpeech } from "../speech.js";
import { notify, openSheet, state, update } from "../store.js";
import { confirm } from "./confirm.js";

const GAMES = [
  ["cards", "Cards"],
  ["tv", "TV numbers"],
];
const LENGTHS = [
  [30, "30 s"],
  [60, "1 min"],
  [120, "2 min"],
  [180, "3 min"],
  [300, "5 min"],
  [null, "No clock"],
];
const SPEEDS = [
  [130, "Slow"],
  [165, "Usual"],
  [200, "Quick"],
];
const VOLUMES = [
  [0, "Captions only"],
  [0.5, "Soft"],
  [1, "Full"],
];

function changeGame(rules) {
  if (rules === state.view.rules) return;
  if (state.view.round_id)
    confirm("Change the game", "This game ends, and a new one starts.", "Change the game", "new_game", { rules });
  else act("new_game", { rules });
}

const setLength = (seconds) => (seconds ? act("length", { seconds }) : act("no_clock"));

export function openSettings() {
  let stored = null;
  const store = async (changes) => {
    const reply = await ask("/api/settings", changes);
    update(void (stored = reply ?? stored));
    return reply;
  };
  const keep = async () => {
    const { rules, rule_set, players, house } = state.view;
    const usual = house.seconds === rule_set.seconds; // left unsaid, so that the other game keeps its own
    const kept = await store({ rules, players, seconds: usual ? null : house.seconds, clock: house.seconds !== null });
    if (kept) notify("The game, the round’s length and the players are remembered.");
  };
  const body = () => [
    choice("Game", GAMES, state.view.rules, changeGame),
    choice("Length of a round", LENGTHS, state.view.house.seconds, setLength),
    form(
      ({ seconds }) => setLength(Number(seconds.value)),
      h(
        "div.inline",
        field("Or in seconds", { name: "seconds", type: "number", min: 1, max: 3600, required: true }),
        button("Set", null, { type: "submit" }),
      ),
    ),
    button("Remember these, and the players", keep),
    choice(
      "Speak on this device",
      [
        [false, "No"],
        [true, "Yes"],
      ],
      speech.wanted,
      wantSpeech,
    ),
    stored && [
      choice("Voice speed, from the next start", SPEEDS, stored.rate, (rate) => store({ rate })),
      choice("The computer’s speaker, from the next start", VOLUMES, stored.quiet ? 0 : stored.volume, (volume) =>
        store(volume ? { volume, quiet: false } : { quiet: true }),
      ),
    ],
  ];
  openSheet({ title: "Settings", body });
  store();
}
