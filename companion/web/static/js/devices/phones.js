// Turns phones on, shows the QR code, and lists the phones that are paired.

import { button, unseen } from "../controls.js";
import { h } from "../dom.js";
import { ask, reconnect, request } from "../link.js";
import { openSheet, state, update } from "../store.js";

const REFRESH = 2000; // milliseconds

/**
 * @typedef {{id: string, label: string, connected: boolean, me: boolean, may_forget: boolean}} Phone
 * @typedef {{address: string, network: boolean, code: string, qr: string, phones: Phone[], may_turn_off: boolean}} Invitation
 */

/** @type {Invitation | null} */
let invitation = null;

async function refresh() {
  const reply = state.view.house.lan && (await request("/api/phones"));
  if (reply && !reply.refused) invitation = reply;
  update();
}

/** @param {boolean} on */
async function turn(on) {
  const reply = await ask("/api/phones", { on });
  if (!reply) return;
  invitation = on ? reply : null;
  reconnect();
  update();
}

const whileOff = () => [
  h(
    "p",
    "Each phone on your Wi-Fi can be a buzzer and keypad, and one can be the camera. There is nothing to install.",
  ),
  h(
    "p.aside",
    "Only a phone that scans the QR code, or enters the pairing code, can join. If the computer asks whether to accept connections, allow them.",
  ),
  button("Turn phones on", () => turn(true), { look: "gold" }),
];

/** @param {Phone} phone */
function listed({ id, label, connected, me, may_forget }) {
  const forget = () => ask(`/api/phones/${id}`, undefined, "DELETE").then(refresh);
  return h(
    "li",
    { key: id },
    h("bdi", label),
    h("span.aside", me ? "this device" : connected ? "here" : "away"),
    may_forget && button(["Forget", unseen(` ${label}`)], forget),
  );
}

/** @param {Invitation} invitation */
function howToJoin({ network, qr, address, code }) {
  if (!network)
    return h("p", "This computer is on no network. Join the Wi-Fi that the phones use, and the QR code will appear.");
  return h(
    "div.invitation",
    h("img", { src: qr, alt: "The QR code for joining" }),
    h(
      "p",
      "Scan this on the same Wi-Fi, or open ",
      h("code", address),
      " and enter ",
      h("b", code.replace(/.../, "$& ")),
    ),
    h("p.aside", "Then pick a name, or tap “Be the camera”."),
  );
}

export function openPhones() {
  invitation = null;
  const body = () => {
    if (!invitation) return !state.view.house.lan && whileOff();
    const off = invitation.may_turn_off && button("Turn phones off", () => turn(false));
    return [howToJoin(invitation), h("ul.list", invitation.phones.map(listed)), off];
  };
  const sheet = { title: "Phones", body };
  const timer = setInterval(() => (state.sheet === sheet ? refresh() : clearInterval(timer)), REFRESH);
  openSheet(sheet);
  refresh();
}
