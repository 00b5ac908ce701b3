// Chooses the table's camera: one of this computer's, a phone, or none.

import { button, row } from "../controls.js";
import { h } from "../dom.js";
import { ask } from "../link.js";
import { calibrate } from "../sheets/calibrate.js";
import { actAndClose } from "../sheets/confirm.js";
import { can, openSheet, state, update } from "../store.js";
import { openPhones } from "./phones.js";

/** @type {Record<string, string>} */
const IN_USE = {
  phone: "The camera is a phone.",
  stream: "The pictures come from a network camera.",
  file: "The pictures come from a file.",
  awaited: "The companion is still looking for its camera.",
  none: "There is no camera. Send a photo of each deal, or tap the cards in.",
};

export const beTheCamera = () => button("Be the camera", () => location.assign("/camera"), { icon: "camera" });

export function openCameras() {
  /** @type {{id: string, name: string}[] | null} */
  let cameras = null;
  /** @param {string} [camera] */
  const load = async (camera) => {
    cameras = (await ask("/api/cameras", camera && { camera }))?.cameras ?? cameras;
    update();
  };
  /** @param {{id: string, name: string}} camera */
  const option = ({ id, name }) => {
    const chosen = id === state.view.house.source;
    return button(name, () => load(id), { key: id, "aria-pressed": chosen, icon: chosen ? "tick" : null });
  };
  const body = () => [
    h("p", { role: "status" }, IN_USE[state.view.house.source] ?? "A camera of this computer is watching the table."),
    cameras && h("div.cameras", [...cameras, { id: "none", name: "No camera" }].map(option)),
    cameras && button("Look for cameras again", () => load(), { look: "plain" }),
    h("p.aside", "A phone makes a good camera. Prop it up beside the table, looking down at the cards."),
    row(button("Use a phone", openPhones), beTheCamera()),
    row(
      state.picture && button("Calibrate", calibrate),
      can("forget_letters") && button("Forget taught letters", () => actAndClose("forget_letters")),
    ),
  ];
  openSheet({ title: "Camera", body });
  load();
}
