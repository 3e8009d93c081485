// Starts the page: first our own parts, and then the plug-ins'.
import { startActions } from "./actions.js";
import { api, openSession } from "./api.js";
import { startChat } from "./chat.js";
import { startDictation } from "./dictation.js";
import { $, listen } from "./dom.js";
import { startDrafts } from "./drafts.js";
import { startHome } from "./home.js";
import { startPanels } from "./panels.js";
import { startViews } from "./views.js";
import "./versions.js";

/** @type {(() => void)[]} */
const starters = [];

/**
 * Runs `begin` once the page's elements are there and the session is known.
 * @param {() => void} begin
 */
export function onStart(begin) {
  starters.push(begin);
}

/** @param {{html: string, note: string, owner: boolean}} me */
function showMe(me) {
  $("#me").innerHTML = me.html;
  $("#guest-note").innerHTML = me.note;
  document.documentElement.classList.toggle("owner", me.owner);
}

/** @param {() => void} submit Fires the Gradio event that takes the chat's next order. */
export async function start(submit) {
  try {
    showMe(await openSession());
  } catch {
    setTimeout(start, 1000, submit);
    return;
  }
  // Until somebody saves something, any browser may become the owner. Another may have done so since.
  listen("coach:turn", () => api("me").then(showMe, () => {}), { once: true });
  startActions();
  document.documentElement.classList.add("started");
  startDrafts();
  startChat(submit);
  startDictation();
  startPanels();
  startViews();
  startHome();
  for (const begin of starters) begin();
}
