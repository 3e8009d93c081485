// Draws the workout. Elements are updated in place, so that no answer from the server takes a tap or the focus.
import { $ } from "/scripts/coach.js";
import { asClock, restOf, showClocks } from "./rest.js";
import { problem } from "./sending.js";
import { doneSets, everySet, inWords, nextSet, personalBest, unsavedSets, workout } from "./workout.js";

/** @typedef {import("./workout.js").Block} Block */
/** @typedef {import("./workout.js").Placed} Placed */

const HEAVIEST = new Map([
  ["kg", "1000"],
  ["lb", "2200"],
]);

export function draw() {
  if (!$("#gym")) return;
  const isUnderWay = Boolean(workout && !workout.finished);
  $("#gym-choices").hidden = isUnderWay;
  $("#gym-workout").hidden = !isUnderWay;
  $("#gym-summary").hidden = !workout?.finished;
  if (isUnderWay) drawWorkout();
  else if (workout) drawSummary();
}

/** @param {string} key Of an exercise or a set. */
export function elementOf(key) {
  return $(`#gym [data-key="${key}"]`);
}

/**
 * @param {Element} within
 * @param {Record<string, string>} texts By selector.
 */
function write(within, texts) {
  for (const [selector, text] of Object.entries(texts)) {
    const element = within.querySelector(selector);
    if (element.textContent !== (text ?? "")) element.textContent = text ?? "";
  }
}

/**
 * What is being typed is left alone.
 * @param {Element} within
 * @param {string} name
 * @param {string | number} value
 */
function setField(within, name, value) {
  /** @type {HTMLInputElement} */
  const field = within.querySelector(`[name=${name}]`);
  if (field !== document.activeElement || !field.dataset.typing) field.value = String(value ?? "");
  return field;
}

/**
 * Gives the parent one child for each of these, in their order.
 * @param {Element} parent
 * @param {{key: string}[]} things
 * @param {string} template
 */
function arrange(parent, things, template) {
  for (const child of [...parent.children]) {
    if (!things.some(({ key }) => key === child.getAttribute("data-key"))) child.remove();
  }
  for (const [place, { key }] of things.entries()) {
    const model = /** @type {HTMLTemplateElement} */ ($(template)).content.firstElementChild;
    const child = elementOf(key) ?? document.importNode(model, true);
    child.setAttribute("data-key", key);
    if (parent.children[place] !== child) parent.insertBefore(child, parent.children[place] ?? null);
  }
}

function totals() {
  const done = doneSets();
  const lifted = done.filter(({ block, set }) => !set.type && !block.timed);
  const volume = Math.round(lifted.reduce((sum, { set }) => sum + (set.load ?? 0) * set.amount, 0));
  const sets = `${done.length} of ${everySet().length} sets`;
  return volume ? `${sets} · ${volume.toLocaleString("en")} ${workout.unit} lifted` : sets;
}

function drawWorkout() {
  const page = $("#gym-workout");
  const next = nextSet();
  setField(page, "title", workout.title);
  arrange($("#gym-blocks"), workout.blocks, "#gym-block");
  for (const block of workout.blocks) drawBlock(block, next);
  const otherwise = workout.blocks.length && doneSets().length ? "Finish workout" : "Choose an exercise";
  write(page, {
    "#gym-totals": totals(),
    "#gym-details": workout.details,
    "#gym-finish": doneSets().length ? "Finish" : "Cancel",
    "#gym-problem": unsavedSets().length ? problem : "",
    "#gym-next strong": next ? nextInWords(next) : otherwise,
    "#gym-next span": next && `${next.block.name}, ${nameOf(next)}`,
  });
  showClocks();
}

/** @param {Placed} next */
function nextInWords(next) {
  if (next.set.amount) return `Done: ${inWords(next)}`;
  return `Enter the ${next.block.timed ? "seconds" : "reps"}`;
}

/** @param {Placed} placed */
function numberOf({ block, set }) {
  return block.sets.filter((other) => (other.type === "warmup") === (set.type === "warmup")).indexOf(set) + 1;
}

/** @param {Placed} placed */
function nameOf(placed) {
  return `${placed.set.type === "warmup" ? "warm-up" : "set"} ${numberOf(placed)}`;
}

/**
 * @param {Block} block
 * @param {Placed} next
 */
function drawBlock(block, next) {
  const section = elementOf(block.key);
  const isFree = (/** @type {import("./workout.js").Slot} */ set) => !set.done && !set.change;
  write(section, {
    h2: block.name,
    ".about": block.about,
    ".caution": block.caution,
    ".advice p": block.advice,
    ".advice button": `Use ${block.other} ${workout.unit}`,
    ".unit": workout.unit,
    ".counted": block.timed ? "Seconds" : "Reps",
    "[data-action=gymCountOtherwise]": block.timed ? "Count reps" : "Count seconds",
  });
  section.querySelector(".advice button").hidden = !block.other;
  section.querySelector("summary").ariaLabel = `More for ${block.name}`;
  section.querySelector("[data-action=gymAddSet]").ariaLabel = `Add set to ${block.name}`;
  const isPossible = {
    gymOtherLoad: block.sets.some((set) => !set.done),
    gymRemoveSet: block.sets.some(isFree),
    gymRemoveExercise: block.sets.every(isFree),
    gymCountOtherwise: block.sets.every(isFree),
    gymMoveUp: block !== workout.blocks[0],
  };
  for (const [action, possible] of Object.entries(isPossible)) {
    section.querySelector(`[data-action=${action}]`).toggleAttribute("disabled", !possible);
  }
  const rest = restOf(block);
  if (!section.querySelector(`[name=rest] [value="${rest}"]`)) {
    section.querySelector("[name=rest]").append(new Option(`Rest ${asClock(rest)}`, String(rest)));
  }
  setField(section, "rest", rest).ariaLabel = `Rest after ${block.name}`;
  setField(section, "note", block.note);
  arrange(section.querySelector(".sets"), block.sets, "#gym-set");
  for (const set of block.sets) drawSet({ block, set }, set === next?.set);
}

/** @param {import("./workout.js").Slot} set */
function whyUnsaved(set) {
  if (set.refused) return `Not saved. ${set.refused}`;
  if (!set.change || !problem) return "";
  return set.done ? "Not saved yet" : "Not removed from your journal yet";
}

/**
 * @param {Placed} placed
 * @param {boolean} isNext
 */
function drawSet(placed, isNext) {
  const { block, set } = placed;
  const row = elementOf(set.key);
  const isWarmUp = set.type === "warmup";
  row.ariaLabel = `${block.name}, ${nameOf(placed)}`;
  row.classList.toggle("done", Boolean(set.done));
  row.classList.toggle("saved", Boolean(set.done && !set.change));
  row.classList.toggle("waiting", Boolean(whyUnsaved(set)));
  row.classList.toggle("next", isNext);
  write(row, {
    ".number": isWarmUp ? "W" : String(numberOf(placed)),
    ".last": set.last || "–",
    ".best": personalBest(placed),
    ".unsaved": whyUnsaved(set),
  });
  Object.assign(row.querySelector(".number"), { ariaLabel: "Warm-up", ariaPressed: String(isWarmUp) });
  Object.assign(row.querySelector(".tick"), { ariaLabel: `Done: ${row.ariaLabel}`, ariaPressed: String(!!set.done) });
  const load = `${set.type === "assisted" ? "Assistance" : "Load"} in ${workout.unit}`;
  Object.assign(setField(row, "load", set.load), { ariaLabel: load, max: HEAVIEST.get(workout.unit) });
  const amount = block.timed ? { ariaLabel: "Seconds", max: "3600" } : { ariaLabel: "Reps", max: "2000" };
  Object.assign(setField(row, "amount", set.amount), amount);
  setField(row, "rpe", set.rpe);
}

function drawSummary() {
  const minutes = Math.max(1, Math.round((workout.lastSet - workout.began) / 60_000));
  const bests = doneSets().filter(personalBest);
  const line = (/** @type {Placed} */ placed) => `${placed.block.name}, ${inWords(placed)}`;
  const unsaved = unsavedSets().map((placed) => `${line(placed)} · ${whyUnsaved(placed.set) || "Saving"}`);
  write($("#gym-summary"), {
    strong: `Finished: ${workout.title}`,
    ".totals": `${minutes} min · ${totals()}`,
    ".best": bests.map((placed) => `Personal best: ${line(placed)}`).join("\n"),
    ".unsaved": unsaved.length ? [...unsaved, problem].join("\n") : "",
  });
}
