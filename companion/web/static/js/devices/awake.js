// Keeps the screen on. The wake lock needs HTTPS, and in Safari a tap; failing that, a playing video does it.

import { yesOrNo } from "../controls.js";
import { h } from "../dom.js";
import { recalled, remember, update } from "../store.js";

const needsVideo = !navigator.wakeLock && navigator.maxTouchPoints > 0;
let videoAllowed = recalled("awake") !== "no";
/** @type {WakeLockSentinel | null} */
let lock = null;
/** @type {HTMLVideoElement | null} */
let video = null;

export function keepAwake() {
  document.addEventListener("visibilitychange", () => hold(false));
  document.addEventListener("click", () => hold(true), { capture: true });
  hold(false);
}

/** The video stops a phone's music, so its owner may do without it. */
export function awakeChoice() {
  /** @param {boolean} yes */
  const choose = (yes) => {
    videoAllowed = yes;
    remember("awake", yes ? "yes" : "no");
    if (yes) playVideo();
    else video?.pause();
    update();
  };
  const aside = h("p.aside", "Keeping it on stops any music that this device is playing.");
  return needsVideo && h("div.switch", yesOrNo("Keep this screen on", videoAllowed, choose), aside);
}

/** @param {boolean} tapped */
async function hold(tapped) {
  if (document.hidden) return video?.pause();
  if (!navigator.wakeLock) return (tapped || video) && playVideo();
  if (!lock || lock.released) lock = await navigator.wakeLock.request("screen").catch(() => null);
}

/** Browsers let the screen sleep under a video that is muted or loops, so this one has a silent track, and seeks. */
function playVideo() {
  if (!needsVideo || !videoAllowed) return;
  if (!video) {
    const made = Object.assign(document.createElement("video"), { src: "/static/awake.mp4", className: "unseen" });
    made.setAttribute("playsinline", "");
    made.setAttribute("aria-hidden", "true");
    made.ontimeupdate = () => {
      if (made.currentTime > made.duration / 2) made.currentTime = 0;
    };
    video = document.body.appendChild(made);
  }
  if (video.paused) video.play().catch(() => {});
}
