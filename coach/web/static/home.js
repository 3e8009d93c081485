// For somebody whom a plug-in knows, the empty chat is that plug-in's home screen, with a tab of its own.
import { actions } from "./actions.js";
import { chatId, goToChat, team } from "./chat.js";
import { $, all, listen } from "./dom.js";
import { say } from "./notices.js";
import { showView } from "./views.js";

/** @type {"none" | "offered" | "first"} */
let standing = "none";
/** Whether the person came to this empty chat by the home tab. */
let asked = false;
/** The chat that they left for it. */
let left = "";

function homeTeams() {
  return $("[data-action=home]")?.dataset.serves.split("/").filter(Boolean) ?? [];
}

function isAtHome() {
  const wanted = standing === "first" || (standing === "offered" && asked);
  return wanted && !$("#log > *") && homeTeams().includes(team);
}

function show() {
  const { classList } = document.documentElement;
  classList.toggle("has-home", standing !== "none");
  classList.toggle("known", standing === "first");
  classList.toggle("at-home", isAtHome());
  if (!$("#view").hidden) return;
  const selected = isAtHome() ? "home" : "chat";
  for (const tab of all("[role=tab]")) tab.setAttribute("aria-selected", String(tab.dataset.view === selected));
}

/**
 * @param {"none" | "offered" | "first"} how An empty chat opens on a home that comes first, and otherwise on the examples.
 */
export function setHome(how) {
  standing = how;
  show();
}

actions.home = async () => {
  say("");
  if ($("#log > *")) left = chatId;
  if ($("#log > *") || !homeTeams().includes(team)) goToChat("", homeTeams().includes(team) ? team : homeTeams()[0]);
  asked = true;
  await showView("chat");
};

actions.chatTab = async (button) => {
  asked = false;
  if (left && !$("#log > *")) await goToChat(left);
  else await actions.view(button);
  left = "";
};

export function startHome() {
  listen("coach:paint", show);
  listen("coach:view", show);
  listen("coach:enter", () => {
    asked = false;
  });
  listen("coach:new", () => {
    left = "";
  });
}
