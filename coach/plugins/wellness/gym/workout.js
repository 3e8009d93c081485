// The workout under way. The browser keeps it, so that it outlasts a reload and a loss of signal.
import { drafts, user } from "/scripts/coach.js";

/**
 * @typedef {object} Slot A set, done or to do.
 * @property {string} key
 * @property {number} load
 * @property {number} amount Reps or, for a hold, seconds.
 * @property {string} type "warmup", "assisted" or nothing.
 * @property {number} [rpe]
 * @property {string} [last]
 * @property {boolean} [done]
 * @property {string} [change] Names its latest change, until the server has that.
 * @property {string} [refused] Why the server would not take it.
 */

/** @typedef {{load: number, reps: number, seconds: number}} Best */

/**
 * @typedef {object} Block An exercise with its sets. See filling.py.
 * @property {string} key
 * @property {string} name
 * @property {object} wanted
 * @property {Slot[]} sets
 * @property {boolean} [timed]
 * @property {number} [rest]
 * @property {boolean} [known]
 * @property {boolean} [touched] Whether the person has changed its sets.
 * @property {boolean} [added] Whether it came from the search.
 * @property {string} [about]
 * @property {string} [advice]
 * @property {string} [caution]
 * @property {string} [note]
 * @property {number} [other]
 * @property {Best[]} [bests] From before this workout, once the server has given them.
 */

/**
 * @typedef {object} Workout See opening.py. Moments are in milliseconds.
 * @property {string} key
 * @property {string} origin
 * @property {number} source
 * @property {string} title
 * @property {string} unit
 * @property {string} details
 * @property {Block[]} blocks
 * @property {number} seconds
 * @property {string} drawnFor
 * @property {number} began
 * @property {number} lastSet
 * @property {string} [current] The key of the block whose set was done last.
 * @property {number} [restUntil]
 * @property {boolean} [finished]
 */

/** @typedef {{block: Block, set: Slot}} Placed */

/** @type {Workout} */
export let workout = null;

// Signing out and Delete everything remove every name of this form.
const place = () => `coachGym:${user}`;

/** Reads what this tab or another has stored. */
export function load() {
  try {
    workout = JSON.parse(localStorage[place()] ?? "null");
  } catch {
    // A browser may refuse storage. The workout then lasts as long as the page.
  }
}

/** @param {Workout} next */
export function store(next = workout) {
  workout = next;
  try {
    if (workout) localStorage[place()] = JSON.stringify(workout);
    else localStorage.removeItem(place());
  } catch {
    // It is still on the page.
  }
}

/** @returns {Placed[]} */
export function everySet() {
  return (workout?.blocks ?? []).flatMap((block) => block.sets.map((set) => ({ block, set })));
}

export function doneSets() {
  return everySet().filter(({ set }) => set.done);
}

export function unsavedSets() {
  return everySet().filter(({ set }) => set.change);
}

/** The next set of the exercise that they are on, or else of one after it, or else of one that they skipped. */
export function nextSet() {
  const open = everySet().filter(({ block, set }) => !set.done && !isSkippedWarmUp(block, set));
  const current = workout.blocks.findIndex((block) => block.key === workout.current);
  return open.find(({ block }) => workout.blocks.indexOf(block) >= current) ?? open[0];
}

/**
 * @param {Block} block
 * @param {Slot} set
 */
function isSkippedWarmUp(block, set) {
  return set.type === "warmup" && block.sets.slice(block.sets.indexOf(set)).some((later) => later.done);
}

/** @param {Slot} set */
export function markUnsaved(set) {
  set.change = drafts.randomId();
  set.refused = "";
}

/**
 * @param {Partial<Slot>} like
 * @returns {Slot}
 */
export function newSet({ load = null, amount = null, type = "" } = {}) {
  return { key: drafts.randomId(), load, amount, type };
}

/** @param {Placed} placed */
export function inWords({ block, set }) {
  if (!set.amount) return "";
  if (set.load) return `${set.load} ${workout.unit} × ${set.amount}${block.timed ? " s" : ""}`;
  return `${set.amount} ${block.timed ? "s" : "reps"}`;
}

/**
 * The word on a set that beats the journal's and this workout's earlier ones. A lift's first workout has none.
 * @param {Placed} placed
 */
export function personalBest({ block, set }) {
  const measure = block.timed ? "seconds" : "reps";
  const before = (block.bests ?? []).filter((best) => best[measure]);
  if (!set.done || set.type || !before.length) return "";
  const earlier = block.sets.slice(0, block.sets.indexOf(set)).filter((other) => other.done && !other.type);
  const rivals = [
    ...before.map((best) => ({ load: best.load, amount: best[measure] })),
    ...earlier.map((other) => ({ load: other.load ?? 0, amount: other.amount })),
  ];
  const load = set.load ?? 0;
  const asHeavy = rivals.filter((rival) => rival.load >= load);
  if (!asHeavy.length) return "Personal best: your heaviest yet";
  const isUsualLoad = asHeavy.some((rival) => rival.load === load);
  if (!isUsualLoad || asHeavy.some((rival) => rival.amount >= set.amount)) return "";
  return `Personal best: your ${block.timed ? "longest" : "most reps"}${load ? " at this load" : ""}`;
}
