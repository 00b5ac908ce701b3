// Keeps the screen on. The wake lock needs HTTPS, and in Safari a tap; failing that, a playing video does it.

/** @type {WakeLockSentinel | null} */
let lock = null;
/** @type {HTMLVideoElement | null} */
let video = null;

export function keepAwake() {
  document.addEventListener("visibilitychange", () => hold(false));
  document.addEventListener("click", () => hold(true), { capture: true });
  hold(false);
}

/** @param {boolean} tapped */
async function hold(tapped) {
  if (document.hidden) return video?.pause();
  if (!navigator.wakeLock) return (tapped || video) && playVideo();
  if (!lock || lock.released) lock = await navigator.wakeLock.request("screen").catch(() => null);
}

/** Browsers let the screen sleep under a video that is muted or loops, so this one has a silent track, and seeks. */
function playVideo() {
  if (!navigator.maxTouchPoints) return;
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
