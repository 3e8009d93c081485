// What the person does to the exercises and sets of a workout.
import { $, actions, drafts, listen } from "/scripts/coach.js";
import { draw, elementOf } from "./drawing.js";
import { chooseRest, startRest } from "./rest.js";
import { searchDialog } from "./search.js";
import { send } from "./sending.js";
import { doneSets, markUnsaved, newSet, nextSet, personalBest, store, workout } from "./workout.js";

/** @typedef {import("./workout.js").Placed} Placed */

const NEW_SETS = 3;
/** A workout that was opened longer than this before its first set begins with that set. */
const GETTING_READY_MS = 15 * 60_000;

export function commit() {
  store();
  draw();
  return send();
}

/**
 * @param {Element} element
 * @returns {Placed}
 */
function placeOf(element) {
  const block = workout.blocks.find(({ key }) => key === element.closest(".exercise")?.dataset.key);
  return { block, set: block?.sets.find(({ key }) => key === element.closest(".set")?.dataset.key) };
}

/**
 * An action on the exercise or the set that its button is in.
 * @param {(placed: Placed) => void} change
 * @returns {(button: HTMLButtonElement) => void}
 */
function edit(change) {
  return (button) => {
    const placed = placeOf(button);
    placed.block.touched = true;
    change(placed);
    commit();
  };
}

/** @param {Placed} placed */
function tick(placed) {
  const { block, set } = placed;
  const fields = [...elementOf(set.key).querySelectorAll("input")];
  if (!set.done && !fields.every((field) => field.reportValidity())) return;
  if (!set.done) {
    if (!doneSets().length && Date.now() - workout.began > GETTING_READY_MS) workout.began = Date.now();
    Object.assign(workout, { lastSet: Date.now(), current: block.key });
    startRest(placed);
  }
  set.done = !set.done;
  block.touched = true;
  markUnsaved(set);
  if (block.note) resend(block.sets);
  if (!set.done || !nextSet()) workout.restUntil = 0;
  $("#gym-news").textContent = personalBest(placed);
  commit();
}

/** @param {import("./workout.js").Slot[]} sets */
function resend(sets) {
  for (const set of sets.filter(({ done }) => done)) markUnsaved(set);
}

function doNext() {
  const next = nextSet();
  if (next) {
    tick(next);
    elementOf((nextSet() ?? next).set.key).scrollIntoView({ block: "nearest" });
  } else if (doneSets().length) {
    actions.gymFinish();
  } else {
    actions.gymSearch();
  }
}

listen("click", ({ target, detail }) => {
  if (detail > 1) return; // The second half of a double tap would take the set back, or do the next one.
  if (target.closest("#gym-next")) doNext();
  else if (target.closest("#gym .tick")) tick(placeOf(target));
});

listen("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("#gym .set input")) return;
  event.preventDefault(); // Or the same stroke would press the button that gets the focus.
  const placed = placeOf(event.target);
  if (!placed.set.done) tick(placed);
  if (placed.set.done) $("#gym-next").focus();
});

// A tap on a figure selects it, so that typing replaces it.
listen("focusin", ({ target }) => {
  if (target.matches("#gym .set input")) /** @type {HTMLInputElement} */ (target).select();
});

listen("focusout", ({ target }) => {
  if (target.closest("#gym-workout")) delete target.dataset.typing;
});

listen("input", ({ target }) => {
  const field = /** @type {HTMLInputElement} */ (target);
  if (!field.matches("#gym-workout [name]")) return;
  const { block, set } = placeOf(field);
  field.dataset.typing = "yes";
  if (field.name === "title") {
    workout.title = field.value.trim();
    resend(workout.blocks.flatMap(({ sets }) => sets));
  } else if (field.name === "note") {
    block.note = field.value.trim();
    resend(block.sets);
  } else if (field.name === "rest") {
    chooseRest(block, Number(field.value));
  } else if (field.validity.valid) {
    setFigure({ block, set }, /** @type {"load" | "amount" | "rpe"} */ (field.name), Number(field.value) || null);
  }
  store();
  draw();
});

listen("change", ({ target }) => {
  if (target.matches("#gym-workout [name]")) send();
});

/**
 * The later sets that had the same load follow it. Reps are only passed on to sets that began with none.
 * @param {Placed} placed
 * @param {"load" | "amount" | "rpe"} name
 * @param {number} value
 */
function setFigure({ block, set }, name, value) {
  const later = block.sets.slice(block.sets.indexOf(set) + 1);
  const isPassedOn = name === "load" || (name === "amount" && !block.known && !("reps" in block.wanted));
  for (const other of isPassedOn ? later : []) {
    if (!other.done && other.type === set.type && other[name] === set[name]) other[name] = value;
  }
  set[name] = value;
  block.touched = true;
  resend([set]);
}

actions.gymWarmUp = edit(({ set }) => {
  set.type = set.type === "warmup" ? "" : "warmup";
  resend([set]);
});

actions.gymOtherLoad = edit(({ block }) => {
  const open = block.sets.filter((set) => !set.done && set.type !== "warmup");
  const top = Math.max(0, ...open.map((set) => set.load ?? 0));
  for (const set of open.filter(({ load }) => (load ?? 0) === top)) set.load = block.other;
  block.other = top;
});

actions.gymAddSet = edit(({ block }) => {
  block.sets.push(newSet(block.sets.findLast((set) => set.type !== "warmup")));
});

actions.gymAddWarmUp = edit(({ block }) => {
  const place = block.sets.findLastIndex((set) => set.type === "warmup") + 1;
  block.sets.splice(place, 0, newSet({ amount: block.sets[0]?.amount, type: "warmup" }));
});

actions.gymRemoveSet = edit(({ block }) => {
  const last = block.sets.findLast((set) => !set.done && !set.change);
  block.sets = block.sets.filter((set) => set !== last);
});

actions.gymCountOtherwise = edit(({ block }) => {
  block.timed = !block.timed;
});

actions.gymMoveUp = edit(({ block }) => {
  const place = workout.blocks.indexOf(block);
  workout.blocks.splice(place - 1, 2, block, workout.blocks[place - 1]);
});

actions.gymRemoveExercise = edit(({ block }) => {
  workout.blocks = workout.blocks.filter((other) => other !== block);
  $("#gym-add").focus({ preventScroll: true });
});

// The server then fills it in from last time.
actions.gymAddExercise = ({ value: name }) => {
  const sets = Array.from({ length: NEW_SETS }, () => newSet());
  workout.blocks.push({ key: drafts.randomId(), name, wanted: { name }, sets, added: true });
  searchDialog().close();
  commit();
  elementOf(sets.at(-1).key).scrollIntoView({ block: "nearest" });
  $("#gym-next").focus();
};

actions.gymRest = (button) => {
  workout.restUntil += Number(button.dataset.seconds) * 1000;
  commit();
};

actions.gymSkipRest = () => {
  workout.restUntil = 0;
  commit();
  $("#gym-next").focus();
};
