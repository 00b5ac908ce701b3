// The page of a phone that is the table's camera.

import { button } from "../controls.js";
import { keepAwake } from "../devices/awake.js";
import { h, patch } from "../dom.js";
import { connect, request } from "../link.js";
import { onChange, state, update } from "../store.js";
import { Stream } from "./stream.js";

const BETWEEN_CHECKS = 1500; // milliseconds
const SQUARE = 1000; // the outlines' own coordinates
/** @type {Record<string, string>} */
const FAULTS = {
  NotAllowedError:
    "The browser was not allowed to use the camera. Allow it in this page’s site settings, and try again.",
  NotFoundError: "This device has no camera that the browser can use.",
  NotReadableError: "Another app is using the camera. Close it, and try again.",
};

const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const video = /** @type {HTMLVideoElement} */ (element("video"));

/** @type {Stream | null} */
let stream = null;
/** @type {{problem: string | null, message: string} | null} */
let advice = null;
/** @type {string | null | undefined} */
let secureAddress;

async function start() {
  const starting = new Stream(video, update);
  [stream, advice] = [starting, null];
  update();
  try {
    await starting.start();
  } catch (error) {
    starting.stop(FAULTS[/** @type {Error} */ (error).name] ?? "The camera could not be started. Try again.");
  }
  while (!starting.ended) {
    await new Promise((resolve) => setTimeout(resolve, BETWEEN_CHECKS));
    const reply = await request("/api/calibration");
    advice = reply.refused ? null : reply;
    update();
  }
}

/** The address is this page's own, so that the pairing's cookie goes with it. */
async function findSecureAddress() {
  const { secure_address: address } = await request("/api/phones");
  secureAddress = address && Object.assign(new URL("/camera", address), { hostname: location.hostname }).href;
  update();
}

const back = () => h("a.button.plain", { href: "/" }, "Back to the table");

function warning() {
  if (secureAddress === undefined) return [];
  if (!secureAddress)
    return [h("p", "The companion has no secure address just now, and a browser needs one for its camera."), back()];
  return [
    h(
      "p",
      "Your browser will warn you that the next page is not private. That is expected: it comes from your own computer, which no authority has vouched for.",
    ),
    h("img.warning", {
      src: "/static/warning.svg",
      alt: "A drawing of the warning in Safari and in Chrome, with the two taps marked",
    }),
    h(
      "ul.taps",
      h("li", h("b", "iPhone: "), "tap Show Details, then “visit this website”, and confirm."),
      h("li", h("b", "Android: "), "tap Advanced, then Proceed."),
    ),
    h("a.button.gold.wide", { href: secureAddress }, "Go on to the warning"),
    back(),
  ];
}

function invitation() {
  return [
    stream?.trouble && h("p.finding", { role: "alert" }, stream.trouble),
    h(
      "ol.placing",
      h("li", "Prop the phone on its side, on a mug or a few books, at the dealer’s edge of the table."),
      h("li", "Tilt it down, so that both rows of cards will be in the picture."),
      h("li", "Plug it in if you can, and leave this page open. The pictures go only to your own computer."),
    ),
    button("Start the camera", start, { icon: "camera", look: "gold wide" }),
    back(),
  ];
}

/** @param {Stream} stream */
function watching(stream) {
  const { view } = state;
  const playing = view?.target && !view.over;
  const finding = stream.trouble || advice?.message || "";
  const good = !stream.trouble && advice?.problem === null;
  return [
    playing &&
      h("p.read", "Target ", h("b", view.target), " from ", view.hand.map(({ rank }) => rank ?? "?").join(" ")),
    h("p.finding", { role: "status", class: good && "good" }, finding),
    h("p.aside", view?.captions.at(-1)),
    button("Stop being the camera", () => stream.stop()),
  ];
}

/** Each card that the companion sees, turned back to lie on this phone's own picture. @param {number} turns */
function outlines(turns) {
  const { seen = [], picture_size: size, house } = state.view ?? {};
  if (!size || house?.source !== "phone") return [];
  /** @param {number[]} corner */
  const point = ([across, down]) => {
    let [x, y] = [across / size[0], down / size[1]];
    for (let turn = 0; turn < turns; turn += 1) [x, y] = [1 - y, x];
    return `${x * SQUARE},${y * SQUARE}`;
  };
  return seen.map(({ id, corners, doubt }) =>
    h("polygon", { key: id, class: doubt && "unsure", points: corners.map(point).join(" ") }),
  );
}

function draw() {
  const live = stream && !stream.ended ? stream : null;
  document.body.classList.toggle("watching", live !== null);
  patch(element("outlines"), live ? outlines(live.turns) : []);
  patch(element("words"), live ? watching(live) : navigator.mediaDevices ? invitation() : warning());
}

video.onresize = () =>
  element("viewfinder").style.setProperty("--shape", `${video.videoWidth / video.videoHeight || 1}`);
onChange(draw);
connect((event) => event.event === "view" && update({ view: event, link: "open" }), { sockets: false });
if (navigator.mediaDevices) keepAwake();
else findSecureAddress();
update();
