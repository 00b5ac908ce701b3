// Sends this device's camera to the companion: one JPEG at a time, by POST, since Safari's secure sockets are unreliable.

import { request } from "../link.js";

const LONGEST_SIDE = 1280;
const QUALITY = 0.75;
const BYTES_A_SECOND = 850_000;
// Milliseconds.
const BETWEEN_FRAMES = 140;
const AFTER_A_FAULT = 1000;
const UPLOAD = 5000;
const STALLED = 3000;
const TURNING = 2000; // by now the companion has seen the picture turn, if it can tell
const MOVED = 25; // degrees

/** @param {number} milliseconds */
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export class Stream {
  /** The quarter turns anticlockwise between this picture and the one that the companion reads. */
  turns = 0;
  trouble = "";
  ended = false;
  #name = crypto.getRandomValues(new Uint32Array(2)).join("-");
  #moves = 0;
  #rotation = [0, 0, 0];
  #feltAt = 0;
  #presented = 0;
  #sent = 0;
  #frameCallback = 0;
  #canvas = document.createElement("canvas");
  #listeners = new AbortController();
  #video;
  #changed;

  /**
   * @param {HTMLVideoElement} video
   * @param {() => void} changed
   */
  constructor(video, changed) {
    this.#video = video;
    this.#changed = changed;
  }

  /** Rejects if the camera cannot be had. Call it from a tap. */
  async start() {
    /** @type {any} */ (window.DeviceMotionEvent)?.requestPermission?.().catch(() => {});
    await this.#open();
    const { signal } = this.#listeners;
    addEventListener("devicemotion", (event) => this.#feelMotion(event), { signal });
    (screen.orientation ?? window).addEventListener(
      screen.orientation ? "change" : "orientationchange",
      () => this.#expectTurn(),
      { signal },
    );
    this.#run();
  }

  stop(trouble = "") {
    Object.assign(this, { ended: true, trouble });
    this.#listeners.abort();
    this.#close();
    this.#changed();
  }

  get #path() {
    return `/api/frame?stream=${this.#name}`;
  }

  get #track() {
    return /** @type {MediaStream | null} */ (this.#video.srcObject)?.getVideoTracks()[0];
  }

  async #open() {
    const wanted = { facingMode: { ideal: "environment" }, width: { ideal: 1280 }, height: { ideal: 720 } };
    this.#video.srcObject = await navigator.mediaDevices.getUserMedia({
      video: { ...wanted, frameRate: { ideal: 15 } },
    });
    if (this.ended) return this.#close();
    this.#countFrames();
    await this.#video.play();
  }

  /** Safari's own count of frames changes only four times a second. */
  #countFrames() {
    this.#frameCallback = this.#video.requestVideoFrameCallback?.(() => {
      this.#presented += 1;
      this.#countFrames();
    });
  }

  #close() {
    this.#video.cancelVideoFrameCallback?.(this.#frameCallback);
    this.#track?.stop();
    this.#video.srcObject = null;
  }

  async #run() {
    while (!this.ended) {
      const began = performance.now();
      const pause = await this.#sendFrame();
      await sleep(began + pause - performance.now());
    }
    await request(this.#path, undefined, { method: "DELETE" });
  }

  /** Gives the time that this frame should take up. */
  async #sendFrame() {
    if (document.hidden) return AFTER_A_FAULT;
    if (!(await this.#freshFrame())) {
      if (this.ended) return 0;
      this.#report("The camera has stopped. Trying again…");
      this.#close();
      await this.#open().catch(() => {});
      return AFTER_A_FAULT;
    }
    const jpeg = this.#jpeg();
    const reply = await request(`${this.#path}&moves=${this.#moves}`, jpeg, { within: UPLOAD });
    if (reply.problem === "replaced") this.stop(reply.message);
    else this.#report(reply.message ?? "", reply.turns);
    return reply.refused ? AFTER_A_FAULT : Math.max(BETWEEN_FRAMES, (1000 * jpeg.size) / BYTES_A_SECOND);
  }

  /** A lock, a call or another app stops the camera with no error, and leaves its last picture in the video. */
  async #freshFrame() {
    const [video, track] = [this.#video, this.#track];
    if (track?.readyState !== "live") return false;
    if (video.paused) video.play().catch(() => {});
    const shown = () => ("requestVideoFrameCallback" in video ? this.#presented : this.#video.currentTime);
    for (const until = performance.now() + STALLED; performance.now() < until && !this.ended; await sleep(20)) {
      if (track.muted || !video.videoWidth || shown() === this.#sent) continue;
      this.#sent = shown();
      return true;
    }
    return false;
  }

  /** `toBlob` would wait for the browser to be idle, which can take seconds. */
  #jpeg() {
    const [video, canvas] = [this.#video, this.#canvas];
    const scale = Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight));
    const [width, height] = [Math.round(video.videoWidth * scale), Math.round(video.videoHeight * scale)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    canvas.getContext("2d")?.drawImage(video, 0, 0, width, height);
    const bytes = atob(canvas.toDataURL("image/jpeg", QUALITY).split(",")[1]);
    const jpeg = new Uint8Array(bytes.length).map((_, place) => bytes.charCodeAt(place));
    return new Blob([jpeg], { type: "image/jpeg" });
  }

  /** @param {string} trouble */
  #report(trouble, turns = this.turns) {
    if (this.ended || (trouble === this.trouble && turns === this.turns)) return;
    Object.assign(this, { trouble, turns });
    this.#changed();
  }

  /** A bare table can look the same both ways up. The companion must then be told that it may have been misled. */
  async #expectTurn() {
    const before = this.turns;
    await sleep(TURNING);
    if (this.turns === before) this.#moves += 1;
  }

  /**
   * Adds up the gyroscope's rotation, and lets it fade, so that its drift never counts.
   * @param {DeviceMotionEvent} event
   */
  #feelMotion({ rotationRate: rate, timeStamp }) {
    const seconds = Math.min((timeStamp - this.#feltAt) / 1000, 0.1);
    const rates = [rate?.alpha, rate?.beta, rate?.gamma];
    this.#feltAt = timeStamp;
    this.#rotation = this.#rotation.map((angle, axis) => angle * (1 - seconds / 5) + (rates[axis] ?? 0) * seconds);
    if (Math.hypot(...this.#rotation) < MOVED) return;
    this.#rotation = [0, 0, 0];
    this.#moves += 1;
  }
}
