// The search for an exercise. What is typed can always be added as it is, with or without signal.
import { $, actions, api, create, listen } from "/scripts/coach.js";

/** @typedef {{name: string, about: string, loadsInjury?: boolean}} Found */

/** @type {Promise<void>} The search for what is in the box. */
let searching = null;

/** @returns {HTMLDialogElement} */
export function searchDialog() {
  return $("#gym-search");
}

/** @returns {HTMLInputElement} */
function box() {
  return $("#gym-search input");
}

actions.gymSearch = () => {
  box().value = "";
  list([], "");
  searchDialog().showModal();
  searching = search();
};

async function search() {
  const typed = box().value;
  const answer = await api("gym/exercises", { search: typed }).catch(() => ({}));
  if (box()?.value === typed) list(answer.found ?? [], typed.trim());
}

/**
 * @param {Found[]} found
 * @param {string} typed
 */
function list(found, typed) {
  const isListed = found.some(({ name }) => name.toLowerCase() === typed.toLowerCase());
  /** @type {Found[]} */
  const choices = typed && !isListed ? [...found, { name: typed, about: "add as your own" }] : found;
  const items = choices.map(({ name, about, loadsInjury }) => {
    const button = create("button", { textContent: name, value: name });
    button.dataset.action = "gymAddExercise";
    button.append(create("small", { textContent: loadsInjury ? `${about} · can load an injury` : about }));
    const item = create("li", {});
    item.append(button);
    return item;
  });
  $("#gym-search ul").replaceChildren(...items);
}

listen("input", ({ target }) => {
  if (target !== box()) return;
  if (!$("#gym-search li + li")) list([], box().value.trim());
  searching = search();
});

listen("keydown", async (event) => {
  if (event.target !== box() || event.key !== "Enter") return;
  event.preventDefault();
  await searching;
  if (searchDialog()?.open) $("#gym-search li button")?.click();
});
