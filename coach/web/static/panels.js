// What surrounds the chat: the model's status, the list of chats, and the team at work.
import { actions } from "./actions.js";
import { api, zone } from "./api.js";
import { chatId, goToChat, team } from "./chat.js";
import { copy } from "./clipboard.js";
import { $, all, create, fill, listen, messageBox } from "./dom.js";
import * as drafts from "./drafts.js";
import { lightGraph } from "./graph.js";
import { ask, say } from "./notices.js";
import { turnIn } from "./transcript.js";
import { onView, showView } from "./views.js";

const NO_HAND_OVERS = "<h3>Each hand-over will show here, with its reason, time and tokens, and each formula.</h3>";
const rootClasses = document.documentElement.classList;
/** @type {Map<string, Promise<{html: string}>>} By team. */
const graphs = new Map();
let modelTimer = 0;

/**
 * A refresh that fails says nothing, since the next makes up for it.
 * @param {() => Promise<void>} refresh
 */
function quietly(refresh) {
  return () => refresh().catch(() => {});
}

/**
 * Only the parts that changed are replaced, or a button could vanish between the press and the release.
 * @param {string} html
 */
function showNews(html) {
  const fresh = create("div", { innerHTML: html });
  const oldParts = all("#model-news > * > *");
  const newParts = [...(fresh.firstElementChild?.children ?? [])];
  if (oldParts.length !== newParts.length) {
    $("#model-news").replaceChildren(...fresh.children);
    return;
  }
  for (const [index, part] of newParts.entries()) {
    if (!part.isEqualNode(oldParts[index])) oldParts[index].replaceWith(part);
  }
}

/** @returns {HTMLDetailsElement} */
function modelMenu() {
  return $("#model details");
}

const showModel = quietly(async () => {
  const model = await api("model");
  const wasOpen = modelMenu()?.open;
  fill($("#model"), model.html);
  modelMenu().open = wasOpen;
  showNews(model.news);
  rootClasses.toggle("has-spare", model.spare);
  clearTimeout(modelTimer);
  if (model.loading) modelTimer = setTimeout(showModel, 500);
});

const showChats = quietly(async () => {
  /** @type {HTMLInputElement} */
  const search = $("#search");
  const words = search.value;
  const found = await api("chats", { q: words });
  if (words === search.value) fill($("#chats"), found.html);
  markOpenChat();
});

function markOpenChat() {
  for (const title of all("#chats .title")) {
    title.setAttribute("aria-current", String(title.parentElement.dataset.chat === chatId));
  }
  $("#report a").dataset.zone = zone;
  for (const link of all("a[data-path]")) {
    const { path, ...query } = link.dataset;
    link.setAttribute("href", `${path}?${new URLSearchParams({ chat: chatId, ...query })}`);
  }
}

/** @param {string} teamId */
async function graphOf(teamId) {
  if (!graphs.has(teamId)) graphs.set(teamId, api("team", { team: teamId }));
  try {
    const found = await graphs.get(teamId);
    return found.html;
  } catch (error) {
    graphs.delete(teamId);
    throw error;
  }
}

/**
 * The newest is on top. Each turn has a box of its own, so that a fold in an earlier one stays open.
 * @param {string[]} timelines The oldest first.
 */
function showTimelines(timelines) {
  const list = $("#decisions");
  while (list.children.length > timelines.length) list.firstChild.remove();
  while (list.children.length < timelines.length) list.prepend(document.createElement("div"));
  const boxes = [...list.children].reverse();
  for (const [index, box] of boxes.entries()) fill(box, timelines[index]);
}

const showWork = quietly(async () => {
  if (!rootClasses.contains("work-open") || !team) return;
  const askedFor = team;
  const html = await graphOf(askedFor);
  if (askedFor !== team) return;
  fill($("#graph"), html);
  const turns = all("#log > section").map(turnIn);
  lightGraph(turns.at(-1)?.place);
  showTimelines(turns.length ? turns.map((turn) => turn.decisions) : [NO_HAND_OVERS]);
});

/** @param {boolean} open */
function openWork(open) {
  rootClasses.toggle("work-open", open);
  $("[data-action=toggleWork]").setAttribute("aria-pressed", String(open));
  showWork();
}

function closeSideIfNarrow() {
  if (matchMedia("(max-width: 900px)").matches) rootClasses.remove("side-toggled");
}

actions.toggleSide = () => rootClasses.toggle("side-toggled");

actions.screen = (button) => {
  closeSideIfNarrow();
  modelMenu()?.removeAttribute("open");
  return showView(button.dataset.view);
};

actions.useSpare = async (button) => {
  await api("model/spare", { method: "POST", use: true });
  showModel();
  actions.retry(button);
};

actions.useHosted = () => api("model/spare", { method: "POST", use: false }).then(showModel);
actions.improve = () => api("connection/improve", { method: "POST" }).then(showModel);
actions.cancelDownload = () => api("connection/cancel", { method: "POST" }).then(showModel);

actions.address = (button) => {
  const mention = button.dataset.id ? `@${button.dataset.id} ` : "";
  drafts.type(mention + messageBox().value.replace(/^@[\w-]+ ?/, ""));
  messageBox().focus();
};

actions.copyLink = async (button) => {
  await copy(new URL(button.dataset.url, location.href).href);
  say("Copied.", { good: true });
};

actions.toggleWork = () => {
  const open = !rootClasses.contains("work-open");
  localStorage.coachWork = open ? "open" : "";
  openWork(open);
};

actions.theme = () => {
  const isDark = document.body.classList.toggle("dark");
  localStorage.coachTheme = isDark ? "dark" : "light";
};

actions.open = (button) => {
  closeSideIfNarrow();
  return goToChat(button.parentElement.dataset.chat);
};

actions.rename = async (button) => {
  const { chat, title: oldTitle } = button.parentElement.dataset;
  await ask("Name this chat", "Save", oldTitle, (title) => api("chat", { method: "PATCH", chat, body: { title } }));
  await showChats();
  const renamed = all("#chats li").find((row) => row.dataset.chat === chat);
  renamed?.querySelector(".title").focus();
};

actions.remove = async (button) => {
  const { chat, title } = button.parentElement.dataset;
  if (!(await ask(`Delete “${title}” and its files for good?`, "Delete for good"))) return;
  await api("chat", { method: "DELETE", chat });
  drafts.drop(chat);
  if (chat === chatId) actions.newChat();
  showChats();
};

actions.link = async () => {
  const { url, minutes, qr } = await api("link", { method: "POST" });
  const link = new URL(url, location.href);
  const isLocal = ["127.0.0.1", "localhost"].includes(link.hostname);
  let text = `Whoever opens this link sees all your chats. It works once, for ${minutes} minutes.`;
  if (isLocal) text += " This address works only on this computer: for another device, start the server with --host.";
  const asking = ask(text, "Copy link", link.href);
  Object.assign($("#dialog img"), { src: qr, width: 220, hidden: isLocal });
  if (await asking) await copy(link.href);
};

export function startPanels() {
  listen("coach:turn", () => {
    markOpenChat();
    showChats();
    showModel();
  });
  listen("coach:enter", () => {
    markOpenChat();
    // A new chat starts at its top. It waits a frame, since a hidden chat cannot be scrolled.
    requestAnimationFrame(() => {
      if (!$("#log > *")) $("#scroll").scrollTo(0, 0);
    });
  });
  listen("coach:paint", showWork);
  listen("keydown", ({ key }) => {
    if (key !== "Escape") return;
    if ($("#menu[open]")) {
      $("#menu").removeAttribute("open");
      $("#menu summary").focus();
    } else if ($("#side .shade").offsetHeight) {
      actions.toggleSide();
    }
  });
  listen("click", ({ target }) => {
    if (!target.closest("#model")) modelMenu()?.removeAttribute("open");
    if (!target.closest("#menu summary")) $("#menu").removeAttribute("open");
  });
  onView(async (view) => {
    if (view === "chat") await showModel();
  });
  $("#search").oninput = showChats;
  openWork(localStorage.coachWork === "open");
  if (localStorage.coachTheme) document.body.classList.toggle("dark", localStorage.coachTheme === "dark");
  showModel();
  showChats();
}
