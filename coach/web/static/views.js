// The tabs beside the chat, and forms. The server renders both; a form posts its fields to its data-route.
(() => {
  const { $, all, api, say, actions } = coach;
  let current = "chat";

  coach.show = async (view = current, query = {}) => {
    const { html = "", tab: selected = view } = view === "chat" ? {} : await api(view, query);
    const moved = view !== current;
    current = view;
    all("[role=tab]").forEach((tab) => tab.setAttribute("aria-selected", tab.dataset.view === selected));
    $("#view").innerHTML = html;
    $("#view").hidden = view === "chat";
    if (moved) $("#view").scrollTop = 0;
    for (const update of coach.onView) await update(view);
  };

  actions.view = (tab) => (say(""), coach.show(tab.dataset.view, JSON.parse(tab.dataset.query ?? "{}")));

  // The answer may hold a `card` to stand in place of the form's, a `view` to show, or something to be `said`.
  async function submit(form, button) {
    if (form.dataset.confirm && !(await coach.ask(form.dataset.confirm, "Yes"))) return;
    const inChat = form.closest("#log");
    const answer = await api(form.dataset.route, { method: "POST", body: Object.fromEntries(new FormData(form, button)) });
    if (answer.reload) return location.assign("/");
    // A running turn may have painted the card again meanwhile.
    if (inChat) form.isConnected && (form.closest(".card").outerHTML = answer.card);
    else if (answer.view) $("#view").innerHTML = answer.view;
    else await coach.show();
    say(answer.said ?? "", true);
  }

  coach.onStart.push(() => {
    // The second half of a double click would press whatever has taken the button's place, such as Undo.
    document.addEventListener("click", (event) => event.detail > 1 && event.target.closest("#log form") && event.preventDefault());
    document.addEventListener("submit", (event) => {
      if (!event.target.dataset.route) return;
      event.preventDefault();
      submit(event.target, event.submitter).catch((error) => say(error.message));
    });
    document.addEventListener("coach:enter", () => coach.show("chat").catch(() => {}));
  });
})();
