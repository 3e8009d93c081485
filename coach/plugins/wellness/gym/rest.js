// The rest timer. It counts towards a stored moment, so it is right after a reload or a locked screen.
import { $ } from "/scripts/coach.js";
import { doneSets, store, workout } from "./workout.js";

const USUAL_S = 90;
const WARM_UP_S = 60;
const LATE_MS = 5000;
const CHOSEN = "coachGymRest:chosen";

/** @type {AudioContext} */
let sound = null;
/** @type {WakeLockSentinel} */
let screenLock = null;

/** @returns {Record<string, number>} */
function chosenRests() {
  return JSON.parse(localStorage[CHOSEN] ?? "{}");
}

/** @param {import("./workout.js").Block} block */
export function restOf(block) {
  const chosen = new Map(Object.entries(chosenRests()));
  return block.rest ?? chosen.get(block.name) ?? USUAL_S;
}

/**
 * @param {import("./workout.js").Block} block
 * @param {number} seconds
 */
export function chooseRest(block, seconds) {
  block.rest = seconds;
  localStorage[CHOSEN] = JSON.stringify({ ...chosenRests(), [block.name]: seconds });
}

/** @param {import("./workout.js").Placed} after */
export function startRest({ block, set }) {
  const seconds = set.type === "warmup" ? Math.min(restOf(block), WARM_UP_S) : restOf(block);
  workout.restUntil = seconds && Date.now() + seconds * 1000;
  sound ??= new AudioContext(); // A browser allows sound only from a tap on.
}

/** @param {number} seconds */
export function asClock(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export function showClocks() {
  if (!workout || workout.finished) return;
  const left = (workout.restUntil || 0) - Date.now();
  if (workout.restUntil && left <= 0) {
    workout.restUntil = 0;
    store();
    if (left > -LATE_MS) ring();
  }
  if (!$("#gym")) return;
  $("#gym-rest").hidden = left <= 0;
  $("#gym-rest strong").textContent = asClock(Math.max(0, Math.ceil(left / 1000)));
  const minutes = Math.floor((Date.now() - workout.began) / 60_000);
  $("#gym-elapsed").textContent = doneSets().length ? `${minutes} min ·` : "";
}

function ring() {
  if ($("#gym")) $("#gym-news").textContent = "Rest is over.";
  if (!sound) return;
  navigator.vibrate?.([200, 100, 200]);
  const tone = new OscillatorNode(sound, { frequency: 880 });
  tone.connect(new GainNode(sound, { gain: 0.2 })).connect(sound.destination);
  tone.start();
  tone.stop(sound.currentTime + 0.3);
}

/**
 * A phone that has locked its screen would not ring.
 * @param {boolean} isWanted
 */
export async function keepScreenOn(isWanted) {
  await screenLock?.release();
  screenLock = isWanted ? await navigator.wakeLock?.request().catch(() => screenLock) : null;
}
