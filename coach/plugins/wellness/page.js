// What the wellness plug-in does around the chat: the sample's banner, Today, the profile and the help card's button.
import {
  $,
  actions,
  all,
  api,
  chatId,
  drafts,
  follow,
  goToChat,
  listen,
  onStart,
  onView,
  setHome,
  showView,
  team,
} from "/scripts/coach.js";

/** @type {string} The chat whose use of the profile is known. */
let knownChat = null;

/** @returns {HTMLInputElement} */
function profileSwitch() {
  return $("#use-profile");
}

/** @param {string} view */
async function showAround(view) {
  const isEmptyChat = view === "chat" && !$("#log > *");
  const wasOff = profileSwitch()?.checked === false;
  const wanted = isEmptyChat ? ["sample", "profile", "today"] : ["sample"];
  const [sample, profile, today] = await Promise.all(wanted.map((part) => api(part)));
  $("#sample").innerHTML = sample.html;
  setHome(sample.home);
  if (!isEmptyChat) return;
  const hadFocus = document.activeElement.closest("#today");
  $("#profile-note").innerHTML = profile.note;
  $("#today").innerHTML = today.html;
  $("#today").dataset.drawnFor = today.drawnFor;
  if (hadFocus) $("#today section")?.focus({ preventScroll: true });
  for (const example of all(".examples button")) example.hidden = today.unwanted.includes(example.textContent);
  if (wasOff) profileSwitch()?.click();
}

onView((view) => showAround(view).finally(() => $("#today").removeAttribute("aria-busy")));

// Starts a message to the coaches in a new chat, for the person to finish. A draft that is there stays before it.
actions.draftQuestion = (button) => {
  const coachingTeams = $("#today").parentElement.dataset.teams.split("/").filter(Boolean);
  goToChat("", coachingTeams.includes(team) ? team : coachingTeams[0]);
  drafts.type([drafts.read().text, button.dataset.text].filter(Boolean).join("\n"));
};

actions.misread = async (button) => {
  const chat = chatId;
  button.disabled = true;
  const { turn } = await api("misread", { method: "POST", chat }).finally(() => {
    button.disabled = false;
  });
  button.hidden = true;
  if (chat === chatId) follow(turn);
};

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 */
function fieldOf(form, name) {
  return /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
}

/**
 * Choosing other units in the profile converts its measures, so that each label says what its field holds.
 * @param {HTMLFormElement} form
 */
function showInUnits(form) {
  const isImperial = fieldOf(form, "units").value === "imperial";
  const chosen = {
    height_cm: isImperial ? "in" : "cm",
    weight_kg: fieldOf(form, "body_unit").value || (isImperial ? "lb" : "kg"),
  };
  for (const [name, unit] of Object.entries(chosen)) {
    const field = fieldOf(form, name);
    if (!field) continue;
    const { label, text } = JSON.parse(field.dataset.measure)[unit];
    const shown = fieldOf(form, `shown_${name}`);
    field.previousElementSibling.textContent = label;
    if (field.value === shown.value) field.value = text;
    shown.value = text;
  }
}

listen("change", ({ target }) => {
  if (target.matches("[data-route=profile] :is([name=units], [name=body_unit])")) showInUnits(target.closest("form"));
});

onStart(() => {
  // A tab that was left open overnight, or while another one logged a meal.
  listen("visibilitychange", () => {
    if (!document.hidden && $("#today").offsetHeight) showView("chat").catch(() => {});
  });
  listen("coach:enter", () => {
    $("#profile-note").replaceChildren();
    $("#today").replaceChildren();
    $("#profile-off").hidden = true;
    knownChat = null;
  });
  listen("coach:turn", async () => {
    const chat = chatId;
    if (!$("html.has-home")) showAround("chat").catch(() => {}); // This turn may have begun their records.
    if (chat === knownChat) return;
    knownChat = chat;
    const { used } = await api("profile/in-chat", { chat }).catch(() => ({ used: true }));
    if (chat === chatId) $("#profile-off").hidden = used;
  });
});
