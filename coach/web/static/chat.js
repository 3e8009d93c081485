// The open chat: opening it, sending to it, and showing what comes back.
/** @import { Turn } from "./transcript.js" */
import { actions } from "./actions.js";
import { fromAddress, setAddress } from "./address.js";
import { api, user, zone } from "./api.js";
import { copy } from "./clipboard.js";
import { $, all, listen, messageBox } from "./dom.js";
import * as drafts from "./drafts.js";
import { say, sayError } from "./notices.js";
import { isBusy, isScrolledToEnd, paint, scrollToEnd, turnIn } from "./transcript.js";

/** @typedef {Partial<drafts.Outgoing> & {afterwards?: () => void}} Pending */

const SILENCE_MS = 5000;
const SLOW_START_MS = 400;
const READ_AT_EACH_END = 20000;

/** The id of the open chat. An empty chat has one too, which the server does not know yet. */
export let chatId = "";
/** The id of the open chat's team. */
export let team = "";

/** @type {string[]} What Gradio has yet to take to the server: see `Order` in web/page.py. */
const orders = [];
/** @type {Map<string, "running" | "done">} The state of each turn that has been painted, by id. */
const shown = new Map();
/** @type {Pending} What was asked for and has not begun. While there is one, no button asks for more. */
let pending = null;
/** @type {drafts.Outgoing} The draft that was last sent, until the server has confirmed it. */
let sent = null;
/** @type {number} Where the turns end that have not been fetched yet. */
let earlier = null;
/** @type {() => void} */
let submitOrder;
let lastHeard = 0;

/** @param {"new" | "enter" | "paint" | "turn"} name */
function announce(name) {
  document.dispatchEvent(new Event(`coach:${name}`));
}

function chosenMode() {
  /** @type {HTMLInputElement} */
  const choice = $(".footnote:not([hidden]) :checked");
  return choice?.value;
}

/** @returns {HTMLInputElement[]} */
function teamChoices() {
  return all("[name=team]");
}

/** @param {string} teamId */
function placeOfEmptyChat(teamId) {
  return `new/${user}/${teamId}`;
}

function focusBox() {
  if (matchMedia("(hover: hover)").matches) messageBox()?.focus();
}

/** @param {Pending} wanted */
function setPending(wanted) {
  pending = wanted;
  const names = wanted?.files?.map((file) => file.name) ?? [];
  $("#sending").textContent = names.length ? `Reading ${names.join(", ")}…` : "";
}

/** @param {string} text */
function bothEndsOf(text) {
  if (text.length <= 2 * READ_AT_EACH_END) return text;
  return `${text.slice(0, READ_AT_EACH_END)}\n${text.slice(-READ_AT_EACH_END)}`;
}

/**
 * Whatever keeps a message from being sent, somebody in a crisis still gets the help lines.
 * @param {string} why
 */
async function refuse(why, text = messageBox().value) {
  say(why);
  const first = await helpLinesFor(text);
  if (first && $("#alert").textContent === why) say(`${first}\n\n${why}`);
}

/**
 * They need no database, so they come whatever holds up the message.
 * @param {string} text
 * @returns {Promise<string>}
 */
async function helpLinesFor(text) {
  if (!text) return "";
  const body = { message: bothEndsOf(text).toWellFormed() };
  return (await api("refused", { method: "POST", body }).catch(() => ({}))).first;
}

/** @param {drafts.Outgoing} draft It has yet to begin, as while somebody's large import is saved. */
async function helpMeanwhile(draft) {
  const first = pending === draft && (await helpLinesFor(draft.message));
  if (first && pending === draft) say(first);
}

/** @param {{message?: string, follow?: string, [field: string]: unknown}} details */
function order(details) {
  lastHeard = Date.now();
  orders.push(JSON.stringify({ chat: chatId, user, zone, ...details }));
  submitOrder();
  if (!details.follow) checkSignIn(details.message ?? "");
}

export function takeOrder() {
  return orders.shift();
}

/**
 * Gradio's queue does not say why it turned a request away. Somebody whose sign-in has ended hears it at once.
 * @param {string} message
 */
function checkSignIn(message) {
  const waited = pending;
  api("me").catch((error) => {
    if (error.status !== 401 || pending !== waited) return;
    setPending(null);
    refuse(error.message, message);
  });
}

/** @param {drafts.Outgoing} draft */
function post(draft) {
  sent = draft;
  setPending(draft);
  /** @type {HTMLInputElement[]} */
  const boxes = all("[data-switch]");
  const switches = Object.fromEntries(boxes.map((box) => [box.dataset.switch, box.checked]));
  const message = draft.message.toWellFormed();
  order({ message, key: draft.key, files: draft.files, team, mode: chosenMode(), switches });
  setTimeout(() => helpMeanwhile(draft), SLOW_START_MS);
}

/**
 * @param {{retry: string} | {edit: string, message: string}} details
 * @param {() => void} [afterwards] Runs once the new version has begun.
 */
export function answerAgain(details, afterwards) {
  if (pending || isBusy()) return;
  say("");
  setPending({ afterwards });
  order({ ...details, mode: chosenMode() });
  focusBox();
}

/** @param {string} turnId */
export function follow(turnId) {
  order({ follow: turnId });
}

/** @param {string} teamId */
function setTeam(teamId) {
  team = teamId;
  for (const part of all("[data-team]")) part.hidden = part.dataset.team !== team;
  for (const part of all("[data-teams]")) part.hidden = !part.dataset.teams.includes(`/${team}/`);
  for (const choice of teamChoices()) choice.checked = choice.value === team;
  $("#clip").hidden = !$("[name=team][data-files]:checked");
  announce("paint");
}

/** @param {string} wanted */
function setMode(wanted) {
  /** @type {HTMLInputElement[]} */
  const choices = all(".footnote:not([hidden]) .modes input");
  const chosen = choices.find((choice) => choice.value === wanted) ?? choices[0];
  if (chosen) chosen.checked = true;
}

/** @param {number} number */
function setEarlier(number) {
  earlier = number;
  $("#earlier").hidden = !number;
}

/**
 * @param {Element} section
 * @param {number} number Without it, the version that the chat goes on from.
 */
export async function showVersion(section, number = 0) {
  const turn = await api("chat/version", { chat: chatId, first: turnIn(section).first, number });
  if (!section.isConnected) return;
  paint(turn);
  announce("paint");
}

/** @param {Turn[]} turns */
function showTurns(turns) {
  const wasAtEnd = isScrolledToEnd();
  const isNew = !shown.has(turns.at(-1).id);
  for (const turn of turns) {
    // A late frame must not bring a finished turn back to life.
    if (turn.running && shown.get(turn.id) === "done") continue;
    shown.set(turn.id, turn.running ? "running" : "done");
    paint(turn);
  }
  if (wasAtEnd || isNew) scrollToEnd();
  if (isNew) {
    setAddress({ chat: chatId });
    for (const section of all("#log > section:not(:last-child):has(.set-aside)")) showVersion(section).catch(() => {});
  }
  // The draft goes only once the server has the message, however late it says so.
  const hasArrived = sent && turns.some((turn) => turn.key === sent.key);
  if (hasArrived) {
    drafts.confirmSent(sent, chatId);
    sent = null;
  }
  // A message is known by its key. A retry or an edit has none, and shows as a new turn.
  const hasBegun = pending?.key ? hasArrived : isNew;
  if (pending && hasBegun) {
    pending.afterwards?.();
    if (document.activeElement === document.body) focusBox(); // The button that had it has gone.
    setPending(null);
  }
  announce("paint");
  if (isNew || !isBusy()) announce("turn");
}

/** @param {{chat: string, turn?: Turn, refused?: string}} frame As web/frames.py sends it. */
export function showFrame(frame) {
  if (frame.chat !== chatId) return;
  lastHeard = Date.now();
  if (frame.turn) {
    showTurns([frame.turn]);
  } else if (frame.refused) {
    setPending(null);
    say(frame.refused);
  }
}

/** Fetches the chat's stored turns, and follows the last if it is still running. */
async function load() {
  const chat = chatId;
  lastHeard = Date.now();
  const found = await api("chat", { chat });
  if (chat !== chatId) return;
  const last = found.turns.at(-1);
  say("");
  setTeam(found.team);
  if (!$("#log > *")) {
    setEarlier(found.earlier);
    setMode(drafts.read(chat).mode ?? last.mode);
  }
  showTurns(found.turns);
  if (last.running) follow(last.id);
}

/** What the person did on another tab may have changed a card, such as the receipt for an entry. */
async function refresh() {
  const chat = chatId;
  if (!$("#log .card") || isBusy()) return;
  const found = await api("chat", { chat });
  if (chat !== chatId || isBusy() || $("#log textarea")) return;
  for (const turn of found.turns) if (shown.has(turn.id)) paint(turn);
  announce("paint");
}

/** @param {string} chat */
function enter(chat) {
  chatId = chat;
  sent = null;
  setPending(null);
  shown.clear();
  $("#log").replaceChildren();
  setEarlier(null);
  say("");
  announce("enter");
  announce("paint");
}

/**
 * The empty chat of a team has a draft of its own. One that was sent from there keeps the chat that it went to.
 * @param {string} teamId
 */
function openEmpty(teamId) {
  sessionStorage.coachTeam = teamId;
  setTeam(teamId);
  const draft = drafts.read(placeOfEmptyChat(teamId));
  chatId = draft.chat ?? drafts.randomId();
  drafts.open(placeOfEmptyChat(teamId));
  setMode(draft.mode);
  if (draft.chat) lookForSentDraft().catch(() => {});
}

async function lookForSentDraft() {
  sent = await drafts.take(chatId);
  if (sent) await load();
}

/** @param {string} chat */
export async function openChat(chat) {
  enter(chat);
  drafts.open(chat);
  if (drafts.read().key) sent = await drafts.take(chat);
  try {
    await load();
  } catch (error) {
    if (error.status !== 404) return sayError(error);
    setAddress({ chat: "" });
    if (chat === chatId) openAddress();
  }
}

function openAddress() {
  const chat = fromAddress("chat");
  if (chat) return openChat(chat);
  enter("");
  const offered = teamChoices().map((choice) => choice.value);
  const preferred = [team, sessionStorage.coachTeam].find((teamId) => offered.includes(teamId));
  openEmpty(preferred ?? offered[0]);
  focusBox();
}

/**
 * @param {string} chat Its id, or "" for an empty chat.
 * @param {string} teamId The team of an empty chat.
 */
export function goToChat(chat, teamId = team) {
  team = teamId;
  setAddress({ chat, tab: "" }, { push: true });
  return openAddress();
}

/**
 * The text goes along to the other team, unless that has a draft. A file stays where it was attached.
 * @param {string} teamId
 */
function changeTeam(teamId) {
  const destination = placeOfEmptyChat(teamId);
  if (!drafts.read(destination).text) {
    drafts.write({ text: "", key: undefined, chat: undefined }, placeOfEmptyChat(team));
    drafts.write({ text: messageBox().value }, destination);
  }
  sent = null;
  setPending(null);
  openEmpty(teamId);
}

actions.newChat = () => {
  announce("new");
  return goToChat("");
};

actions.send = async () => {
  if (pending) return;
  const limit = Number($("#scroll").dataset.limit);
  const length = [...messageBox().value].length;
  if (!messageBox().value.trim()) {
    if (!drafts.files.length) return;
    const onlyPictures = drafts.files.every((file) => /\.(jpe?g|png|webp)$/i.test(file.name));
    if (!onlyPictures) return say("Add a question about the file.");
    drafts.type("Here is a photo.");
  }
  if (length > limit) {
    const has = length.toLocaleString("en");
    const most = limit.toLocaleString("en");
    return refuse(`Your message has ${has} characters and the limit is ${most}. Please shorten it.`);
  }
  if (isBusy()) return refuse("This chat is still answering. Wait for it to finish, or press Stop.");
  say("");
  setPending({ key: "not yet known" });
  const draft = await drafts.take(chatId);
  if (draft) post(draft);
};

// A typed draft stays in the box, with its files, for the turn after this one.
actions.example = (button) => {
  if (pending) return;
  const message = button.dataset.text ?? button.textContent;
  if (!messageBox().value.trim()) {
    drafts.type(message);
    return actions.send();
  }
  say("");
  post({ key: drafts.randomId(), message, files: [], where: placeOfEmptyChat(team), besideDraft: true });
};

actions.stop = () => {
  focusBox();
  return api("chat/stop", { method: "POST", chat: chatId }).catch(sayError);
};

actions.copy = async (button) => {
  await copy(button.dataset.text);
  button.textContent = "Copied";
  setTimeout(() => {
    button.textContent = "Copy";
  }, 1500);
};

actions.earlier = async () => {
  const chat = chatId;
  const first = $("#log > *");
  const found = await api("chat", { chat, before: earlier });
  if (chat !== chatId) return;
  for (const turn of found.turns) paint(turn, first);
  setEarlier(found.earlier);
  first.scrollIntoView();
  announce("paint");
};

async function recover() {
  const waited = pending;
  try {
    await load();
  } catch (error) {
    if (error.status !== 404) await refuse(error.message, waited?.message ?? "");
    else if (isBusy()) await actions.newChat();
  } finally {
    if (pending === waited) setPending(null);
  }
}

function tick() {
  for (const timer of all("[data-until]")) {
    const seconds = Math.ceil(Number(timer.dataset.until) - Date.now() / 1000);
    timer.textContent = `${Math.max(0, seconds)} s`;
  }
  // A running turn sends a frame every two seconds, so silence means that the stream or the server is gone.
  if ((isBusy() || pending) && Date.now() - lastHeard > SILENCE_MS) recover();
}

/**
 * Send turns into Stop, and Retry moves away, under the second half of a double click.
 * @param {MouseEvent & {target: HTMLElement}} event
 */
function ignoreSecondClick(event) {
  if (event.detail > 1 && event.target.closest("#stop, .retry")) event.stopPropagation();
}

/**
 * A chart that loads late must not push the end of the turn out of sight.
 * @param {Event} event
 */
function scrollPastPicture(event) {
  const picture = /** @type {HTMLImageElement} */ (event.target);
  if (picture.closest("section:last-child")) $("#scroll").scrollBy(0, picture.height);
}

/** @param {() => void} submit Has Gradio call `takeOrder`. */
export function startChat(submit) {
  submitOrder = submit;
  $("#welcome .teams").onchange = (event) => {
    const choice = /** @type {HTMLInputElement} */ (event.target);
    changeTeam(choice.value);
  };
  listen("change", (event) => {
    const choice = /** @type {HTMLInputElement} */ (event.target);
    if (choice.closest(".modes")) drafts.write({ mode: choice.value });
  });
  listen("coach:return", () => refresh().catch(() => {}));
  listen("click", ignoreSecondClick, { capture: true });
  $("#scroll").addEventListener("mousedown", (event) => {
    if (event.detail > 1 && (pending || isBusy())) event.preventDefault();
  });
  $("#log").addEventListener("load", scrollPastPicture, { capture: true });
  setInterval(tick, 250);
  addEventListener("popstate", openAddress);
  queueMicrotask(openAddress); // After the other parts have started, so that they hear of it.
}
