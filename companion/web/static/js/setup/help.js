// The way to the guide, the doctor's checks, and closing the companion.

import { button, row } from "../controls.js";
import { h } from "../dom.js";
import { ask } from "../link.js";
import { confirmIf } from "../sheets/confirm.js";
import { closeSheet, openSheet, state, update } from "../store.js";

const POLL = 700; // milliseconds
/** @type {Record<string, string>} */
const NAMES = { frame: "picture", models: "card reading" };
/** @type {Record<string, string>} */
const VERDICTS = { true: "works", false: "needs fixing", null: "is not in use" };

/** @typedef {{check: string, ok: boolean | null, message: string, mend: string | null}} Finding */

/** @type {{running: boolean, findings: Finding[]} | null} */
let doctor = null;
let quit = false;
let closed = false;

/** @param {object} [start] */
async function followDoctor(start) {
  doctor = await ask("/api/doctor", start);
  if (doctor?.running) setTimeout(() => followDoctor(), POLL);
  update();
}

/** @param {Finding} finding */
function findingItem({ check, ok, message, mend }) {
  const heading = h("b", NAMES[check] ?? check, h("span.unseen", ` ${VERDICTS[String(ok)]}`));
  return h("li", { key: check, "data-ok": String(ok) }, heading, h("p", message), mend && h("p.mend", mend));
}

/** What needs fixing comes first. */
function findings() {
  if (!doctor) return h("p.aside", "It tries the camera, the speaker and the microphone, and says how to fix a fault.");
  const faults = doctor.findings.filter(({ ok }) => ok === false);
  const outcome = faults.length
    ? `To fix: ${faults.map(({ check }) => NAMES[check] ?? check).join(", ")}.`
    : "All is well.";
  return [
    h("p", { role: "status" }, doctor.running ? "Checking. This can take a minute." : outcome),
    h("ul.findings", [...faults, ...doctor.findings.filter(({ ok }) => ok !== false)].map(findingItem)),
  ];
}

export function openHelp() {
  const body = () => [
    row(
      h("a.button", { href: "/guide/", target: "_blank" }, "Read the guide"),
      button("Check the computer", () => followDoctor({}), { off: doctor?.running }),
    ),
    findings(),
  ];
  openSheet({ title: "Help", body });
}

async function closeCompanion() {
  quit = Boolean(await ask("/api/quit", {}));
  closeSheet();
}

/** Only on the computer itself, since a phone could not start it again. */
export const quitButton = () =>
  ["127.0.0.1", "localhost"].includes(location.hostname) &&
  button("Quit", () =>
    confirmIf(true, "Quit", "The companion closes, and keeps the game for next time.", closeCompanion),
  );

/** In place of the board, from quitting until the companion is started again. */
export function closedScreen() {
  closed ||= quit && state.link !== "open";
  if (closed && state.link === "open") quit = closed = false;
  return (
    quit && h("section.closed", h("h1", "The companion is closed"), h("p", "To play again, double-click its launcher."))
  );
}
