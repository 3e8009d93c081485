// What the other scripts share. A button with data-action="x" runs coach.actions.x(button).
window.coach = {
  chat: "",
  actions: {},
  onStart: [],
  onView: [],
  $: (selector) => document.querySelector(selector),
  all: (selector) => [...document.querySelectorAll(selector)],

  // Good news goes away by itself.
  say(text, good = false) {
    Object.assign(coach.$("#alert"), { textContent: text, className: good ? "good" : "" });
    clearTimeout(coach.fade);
    if (good) coach.fade = setTimeout(coach.say, 4000, "");
  },

  // Calls one of our routes. It throws an error whose message is for people.
  async api(path, { method = "GET", body, ...query } = {}) {
    const json = body !== undefined && !(body instanceof Blob);
    const response = await fetch(`/api/${path}?${new URLSearchParams(query)}`, {
      method,
      body: json ? JSON.stringify(body) : body,
      headers: json ? { "content-type": "application/json" } : {},
    }).catch(() => {
      throw new Error("The server cannot be reached right now.");
    });
    const answer = await response.json().catch(() => ({}));
    if (response.ok) return answer;
    const message = typeof answer.detail === "string" ? answer.detail : "That did not work. Reload the page and try again.";
    throw Object.assign(new Error(message), { status: response.status });
  },

  // Resolves to the field's text (or true, without a field) if the person agrees, and to null if not.
  ask(text, yes, value) {
    const dialog = coach.$("#dialog");
    const field = dialog.querySelector("input");
    dialog.querySelector("p").textContent = text;
    dialog.querySelector(".primary").textContent = yes;
    field.hidden = value === undefined;
    field.value = value ?? "";
    dialog.returnValue = "";
    dialog.showModal();
    field.select();
    return new Promise((resolve) => {
      dialog.onclose = () => resolve(dialog.returnValue ? field.hidden || field.value : null);
    });
  },

  async copy(text) {
    if (navigator.clipboard) return navigator.clipboard.writeText(text);
    // Plain http from another machine has no clipboard API.
    const field = document.body.appendChild(Object.assign(document.createElement("textarea"), { value: text }));
    field.select();
    document.execCommand("copy");
    field.remove();
  },

  start(submit) {
    coach.submit = submit;
    document.addEventListener("click", async (event) => {
      const button = event.target.closest("[data-action]");
      try {
        await coach.actions[button?.dataset.action]?.(button);
      } catch (error) {
        coach.say(error.message);
      }
    });
    document.documentElement.classList.add("started");
    coach.onStart.forEach((begin) => begin());
  },
};
