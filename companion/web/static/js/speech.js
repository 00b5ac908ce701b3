// Plays the companion's own voice on this device, for a computer that has no speaker.

import { change, notify, recalled, remember } from "./store.js";

export const speech = { wanted: recalled("speech") === "on", blocked: recalled("speech") === "on" };

/** @type {AudioContext} */
let context;
/** @type {AudioBufferSourceNode | undefined} */
let playing;
let turn = 0; // moves on whenever what is waiting has become stale
let queue = Promise.resolve();
let waiting = 0;

/** @param {boolean} wanted */
export function wantSpeech(wanted) {
  remember("speech", wanted ? "on" : "off");
  change(speech, { wanted, blocked: false });
  (wanted ? wakeSpeech : hush)();
}

/** Browsers allow sound only after a tap. */
export function wakeSpeech() {
  if (!speech.wanted) return;
  if (navigator.audioSession) navigator.audioSession.type = "playback"; // or an iPhone's mute switch silences it
  const follow = () => change(speech, { blocked: speech.wanted && context.state !== "running" });
  context ??= new AudioContext();
  context.onstatechange = follow;
  context.resume().then(follow);
}

/** @param {number} line */
export function speak(line) {
  if (!speech.wanted || context?.state !== "running") return;
  if (waiting > 1) hush(); // it has fallen behind the game
  const ours = turn;
  const sound = fetchSound(line);
  waiting += 1;
  queue = queue.then(async () => {
    const buffer = await sound;
    if (buffer && ours === turn) await play(buffer);
    if (ours === turn) waiting -= 1;
  });
}

export function hush() {
  playing?.stop();
  [turn, waiting, queue] = [turn + 1, 0, Promise.resolve()];
}

/** @param {number} line */
async function fetchSound(line) {
  try {
    const response = await fetch(`/api/speech/${line}`);
    return await context.decodeAudioData(await response.arrayBuffer());
  } catch {
    notify("That line could not be played here.");
    return null;
  }
}

/** @param {AudioBuffer} buffer */
function play(buffer) {
  const source = new AudioBufferSourceNode(context, { buffer });
  playing = source;
  source.connect(context.destination);
  source.start();
  return new Promise((done) => source.addEventListener("ended", done));
}
