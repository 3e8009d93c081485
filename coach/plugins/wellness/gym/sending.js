// Sends the sets that the server lacks, until it has them. It knows each by its key, so a repeat adds nothing.
import { api } from "/scripts/coach.js";
import { everySet, store, unsavedSets, workout } from "./workout.js";

const PATIENCE_MS = 8000;
const RETRY_MS = 4000;
const REFUSALS = [400, 422];

/** Why the sets are waiting, if the last try failed. */
export let problem = "";
/** @type {Promise<void>} */
let sending = null;
let isAskingForLifts = false;
let retryTimer = 0;
let onNews = () => {};

/** @param {() => void} listener Called whenever an answer, or the want of one, has changed the workout. */
export function onAnswer(listener) {
  onNews = listener;
}

/** Resolves once everything is saved, or a try has failed and the next is arranged. */
export function send() {
  askForLifts();
  if (!sending && nextToSend()) {
    sending = sendSets().finally(() => {
      sending = null;
    });
  }
  return sending;
}

function retryLater() {
  clearTimeout(retryTimer);
  retryTimer = setTimeout(send, RETRY_MS);
}

/**
 * A weak signal can leave a request hanging for minutes.
 * @param {string} route
 * @param {Record<string, unknown>} fields
 */
function post(route, fields) {
  const all = { workout: workout.key, unit: workout.unit, ...fields };
  const body = Object.fromEntries(Object.entries(all).map(([name, value]) => [name, String(value ?? "")]));
  const tooLate = new Promise((_, reject) => setTimeout(reject, PATIENCE_MS, new Error("No answer came.")));
  return Promise.race([api(route, { method: "POST", body, drawnFor: workout.drawnFor }), tooLate]);
}

function nextToSend() {
  return unsavedSets().find(({ set }) => !set.refused);
}

async function sendSets() {
  while (nextToSend()) {
    const placed = nextToSend();
    const { key, change } = placed.set;
    let refused = "";
    try {
      await post("gym/set", fieldsOf(placed));
    } catch (error) {
      if (!REFUSALS.includes(error.status)) {
        problem = error.status < 500 ? error.message : "No signal. Your sets wait here.";
        onNews();
        retryLater();
        return;
      }
      refused = error.message;
    }
    // The set may have been changed again meanwhile, and is then sent again.
    const now = everySet().find(({ set }) => set.key === key && set.change === change);
    if (now) Object.assign(now.set, refused && now.set.done ? { refused } : { change: "" });
    problem = "";
    store();
    onNews();
  }
}

/** @param {import("./workout.js").Placed} placed */
function fieldsOf({ block, set }) {
  return {
    title: workout.title || "Workout",
    began: workout.began / 1000,
    lasted: Math.max(0, workout.lastSet - workout.began) / 1000,
    planned: workout.origin === "plan" ? workout.source : null,
    key: set.key,
    done: Boolean(set.done),
    name: block.name,
    load: set.load,
    [block.timed ? "seconds" : "reps"]: set.amount,
    rpe: set.rpe,
    type: set.type,
    note: set === block.sets.find((other) => other.done) ? block.note : null,
  };
}

/** Gets each exercise's bests, and the last time of those that the latest workouts lack. No tap waits for this. */
async function askForLifts() {
  const blocks = (workout?.blocks ?? []).filter((block) => !block.bests);
  if (isAskingForLifts || !blocks.length) return;
  isAskingForLifts = true;
  const exercises = JSON.stringify(blocks.map((block) => [block.added ? "nothing" : workout.origin, block.wanted]));
  try {
    const { lifts } = await post("gym/lifts", { exercises });
    for (const [place, { key }] of blocks.entries()) {
      const block = workout?.blocks.find((other) => other.key === key);
      if (block) takeIn(block, lifts[place]);
    }
  } catch (error) {
    if (!REFUSALS.includes(error.status)) retryLater();
    return;
  } finally {
    isAskingForLifts = false;
  }
  store();
  onNews();
  askForLifts();
}

/**
 * @param {import("./workout.js").Block} block
 * @param {{block: import("./workout.js").Block, bests: import("./workout.js").Best[]}} lift
 */
function takeIn(block, { block: filled, bests }) {
  Object.assign(block, { bests, caution: filled.caution });
  if (block.known || block.touched || block.sets.some((set) => set.done)) return;
  // The rows keep their keys, and with them the focus.
  const sets = filled.sets.map((set, place) => ({ ...set, key: block.sets[place]?.key ?? set.key }));
  const { timed, known, about, advice, other } = filled;
  Object.assign(block, { sets, timed, known, about, advice, other });
}
