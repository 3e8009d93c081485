// The tabs beside the chat, and forms. The server renders both.
// A form posts its fields to its data-route, or shows its data-view with them.
import { actions } from "./actions.js";
import { fromAddress, setAddress } from "./address.js";
import { api } from "./api.js";
import { $, all, listen } from "./dom.js";
import * as drafts from "./drafts.js";
import { ask, say, sayError } from "./notices.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Field */

/** @type {((view: string) => unknown)[]} */
const viewListeners = [];
/** @type {Set<HTMLFormElement>} The forms that have yet to answer. */
const posting = new Set();
/** @type {Map<string, {html: string, drawnFor: string}>} The tabs that can be shown again without signal. */
const kept = new Map();
/** @type {string} The server's mark of what the tab on show was drawn for. */
let drawnFor = null;
let current = "chat";
let lastRequest = { view: "chat", query: {} };

/**
 * Runs `update` whenever a tab, or the chat, has been shown.
 * @param {(view: string) => unknown} update
 */
export function onView(update) {
  viewListeners.push(update);
}

/** Keeps the tab on show as it is now, for when the server cannot be reached. */
export function keepView() {
  kept.set(current, { html: $("#view").innerHTML, drawnFor });
}

/**
 * @param {string} view
 * @param {Record<string, unknown>} query
 */
async function fetchView(view, query) {
  try {
    return await api(view, query);
  } catch (error) {
    if (error.status || view === current || !kept.has(view)) throw error;
    sayError(error);
    return kept.get(view);
  }
}

/** @param {Field} field */
function isChanged(field) {
  if (field instanceof HTMLSelectElement) {
    const preset = [...field.options].findIndex((option) => option.defaultSelected);
    return field.selectedIndex !== Math.max(0, preset);
  }
  return field.value !== field.defaultValue;
}

/** @param {HTMLFormElement} form */
function changedFields(form) {
  const fields = [...form.elements].filter((field) => field.matches("input:not([type=hidden]), textarea, select"));
  return /** @type {Field[]} */ (fields).filter(isChanged);
}

/** @returns {HTMLFormElement[]} */
function formsOnShow(selector = "form") {
  return all(`#view ${selector}`);
}

/**
 * Forms that share a route tell themselves apart by their data-key.
 * @param {HTMLElement} old A form of the tab before it was drawn again.
 */
function formLike(old) {
  return formsOnShow().find((form) => form.dataset.route === old.dataset.route && form.dataset.key === old.dataset.key);
}

/** @param {HTMLFormElement} old A form of the tab before it was drawn again. */
function restoreTyped(old) {
  const form = formLike(old);
  if (form) {
    for (const { name, value } of changedFields(old)) {
      const field = /** @type {Field} */ (form.elements.namedItem(name));
      if (field) field.value = value;
    }
  } else if (old.dataset.home) {
    // A form that a button had opened is not drawn again, so the old one goes back in its place.
    $(old.dataset.home)?.append(old);
  }
}

/**
 * Draws the tab again, and keeps what is half typed in any form but the one that was `sent`.
 * @param {string} html
 * @param {Element} sent
 */
function redraw(html, sent) {
  /** @type {HTMLFormElement} */
  const focused = document.activeElement.closest("#view form[data-route]");
  // After a tap on a button, a field would bring up the phone's keyboard.
  const wasTapped = document.activeElement.matches("button") && !matchMedia("(hover: hover)").matches;
  const controls = wasTapped ? "button" : "input:not([type=hidden], [type=date]), button";
  const halfTyped = formsOnShow("form[data-route]").filter((form) => form !== sent && changedFields(form).length);
  const unfolded = formsOnShow("details[open] > form").filter((form) => form !== sent);
  $("#view").innerHTML = html;
  for (const old of halfTyped) restoreTyped(old);
  for (const old of unfolded) formLike(old)?.closest("details")?.toggleAttribute("open", true);
  if (focused) {
    const firstControl = formLike(focused)?.querySelector(controls);
    firstControl?.focus({ preventScroll: true });
    if (document.activeElement === document.body) $("#view").focus({ preventScroll: true });
  }
}

/**
 * @param {string} view Without it, the one that was last asked for.
 * @param {Record<string, unknown>} query
 * @param {Element} sent The form or button that asks. With it, what is half typed in other forms is kept.
 */
export async function showView(view = lastRequest.view, query = {}, sent = null) {
  const request = { view, query };
  lastRequest = request;
  const answer = view === "chat" ? {} : await fetchView(view, query);
  if (request !== lastRequest) return; // Another tab has been pressed meanwhile.
  const { html = "", tab: selected = view } = answer;
  if (sent && answer.drawnFor === drawnFor) redraw(html, sent);
  else $("#view").innerHTML = html;
  drawnFor = answer.drawnFor;
  setAddress({ tab: selected === "chat" ? "" : selected }, { push: true });
  for (const tab of all("[role=tab]")) tab.setAttribute("aria-selected", String(tab.dataset.view === selected));
  $("#view").hidden = view === "chat";
  if (view !== current) $("#view").scrollTop = 0;
  if (view === "chat" && current !== "chat") document.dispatchEvent(new Event("coach:return"));
  current = view;
  document.dispatchEvent(new Event("coach:view"));
  for (const update of viewListeners) await update(view);
}

/**
 * A button that has gone with the old drawing would send a keyboard back to the top of the page. A form that it has
 * opened has data-opened.
 * @param {HTMLElement} button
 */
function carryFocusFrom(button) {
  if (button.isConnected) return;
  const opened = $("#view [data-opened]");
  opened?.scrollIntoView({ block: "nearest" });
  const again = button.id && $(`#${button.id}:enabled`);
  // On a phone, a field would bring up the keyboard over the buttons beside it.
  const field = matchMedia("(hover: hover)").matches && opened?.querySelector("[type=search], [type=text]");
  (again || field || $("#view")).focus({ preventScroll: true });
}

// A button that only changes the dates on show has data-keeps-forms.
actions.view = (button) => {
  say("");
  const query = JSON.parse(button.dataset.query ?? "{}");
  listen("coach:view", () => carryFocusFrom(button), { once: true });
  return showView(button.dataset.view, query, "keepsForms" in button.dataset ? button : null);
};

/**
 * The answer may hold a `card` to stand in place of the form's, a `view` to show with its `query`, something to be `said`, and
 * an offer to `undo`. What is said stays if it `warns`. A screen with data-stays is drawn again in place of that view.
 * @param {HTMLFormElement} form
 * @param {HTMLElement} button
 */
async function post(form, button) {
  if (form.dataset.confirm && !(await ask(form.dataset.confirm, "Yes"))) return;
  const view = current;
  const inChat = form.closest("#log");
  const inWelcome = form.closest("#welcome");
  const body = Object.fromEntries(new FormData(form, button));
  const mark = form.closest("#view") ? drawnFor : form.closest("[data-drawn-for]")?.dataset.drawnFor;
  const answer = await api(form.dataset.route, { method: "POST", body, drawnFor: mark });
  if (answer.reload) {
    await drafts.dropAll();
    location.assign("/");
    return;
  }
  say(""); // The last change's Undo must not stand beside the result of this one.
  if (inChat) {
    // A running turn may have painted the card again meanwhile.
    if (form.isConnected) form.closest(".card").outerHTML = answer.card;
  } else if (answer.view && !inWelcome && !form.closest("[data-stays]")) {
    if (form.isConnected) redraw(answer.view, form);
    // The answer to another form has drawn the tab meanwhile, perhaps without this change.
    else if (current === view) await showView(view, answer.query, form);
    if (current === view) lastRequest.query = answer.query ?? lastRequest.query;
  } else {
    await showView(lastRequest.view, lastRequest.query, form);
  }
  say(answer.said ?? "", { good: !answer.warns, undo: answer.undo && (() => undo(answer.undo)) });
}

/** @param {{route: string, token: string}} offer */
async function undo({ route, token }) {
  const answer = await api(route, { method: "POST", body: { token } });
  await showView(lastRequest.view, lastRequest.query, $("#alert"));
  say(answer.said, { good: true });
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement} button
 */
async function postOnce(form, button) {
  if (posting.has(form)) return;
  posting.add(form);
  if (form.dataset.busy) say(form.dataset.busy, { good: true });
  await post(form, button).catch(sayError);
  posting.delete(form);
}

/** @param {HTMLFormElement} form */
async function showViewOf(form) {
  const focused = document.activeElement.id;
  await showView(form.dataset.view, Object.fromEntries(new FormData(form)), form);
  if (focused) $(`#${focused}`)?.focus();
}

export function startViews() {
  // The second half of a double click would press the button again, or whatever has taken its place, such as Undo.
  listen("click", (event) => {
    if (event.detail > 1 && event.target.closest("button")?.form?.dataset.route) event.preventDefault();
  });
  listen("change", (event) => {
    const field = /** @type {Field} */ (event.target);
    if ("submits" in field.dataset) field.form.requestSubmit();
  });
  listen("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (form.dataset.view) {
      event.preventDefault();
      showViewOf(form).catch(sayError);
    } else if (form.dataset.route) {
      event.preventDefault();
      postOnce(form, event.submitter);
    }
  });
  listen("coach:enter", () => {
    const wanted = fromAddress("tab");
    const exists = all("#navigation [data-action=view]").some((tab) => tab.dataset.view === wanted);
    if (!exists) setAddress({ tab: "" }); // Or Back would lead here again and again.
    showView(exists ? wanted : "chat").catch(() => {});
  });
}
