// A photo of the deal: taken, chosen, or dropped on the page.

import { ask } from "./link.js";
import { confirmIf, roundIsOpen } from "./sheets/confirm.js";
import { closeSheet, notify, update } from "./store.js";

const LIMIT = 25_000_000; // bytes, as on the server, which is spared the upload
const chooser = /** @type {HTMLInputElement} */ (document.getElementById("photo"));

/** From Android 14, only an input with `capture` offers the camera. A laptop ignores it, and offers its files. */
export const takePhoto = () => choose(true);
export const choosePhoto = () => choose(false);

/** @param {boolean} withCamera */
function choose(withCamera) {
  closeSheet();
  if (withCamera) chooser.setAttribute("capture", "environment");
  else chooser.removeAttribute("capture");
  chooser.accept = withCamera ? "image/*" : "image/*,.heic,.heif";
  chooser.click();
}

/** @param {File | undefined} file */
async function send(file) {
  if (!file) return;
  if (file.size > LIMIT) return notify(`That photo is over ${LIMIT / 1e6} MB; send a smaller one.`);
  notify("Reading the photo…");
  if (await ask("/api/photo", file)) update({ notice: "" });
}

chooser.onchange = async () => {
  await send(chooser.files?.[0]);
  chooser.value = "";
};
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  const [file] = event.dataTransfer.files;
  confirmIf(roundIsOpen(), "Use this photo", "A different deal ends the round that is being played.", () => send(file));
};
