// The tabs beside the chat, and forms. The server renders both. A form posts its fields to its data-route, or shows its data-view with them.
(() => {
  const { $, all, api, say, actions } = coach;
  const posting = new Set(); // The forms that have yet to answer.
  let [current, drawnFor, asked] = ["chat", null, { view: "chat" }];

  const fieldsOf = (form) => [...form.elements].filter((field) => field.matches("input:not([type=hidden]), textarea, select"));
  const isChanged = (field) => (field.options ? field.selectedIndex !== Math.max(0, [...field.options].findIndex((each) => each.defaultSelected)) : field.value !== field.defaultValue);

  // Draws the tab again, and keeps what is half typed in any form but the one that was `sent`.
  function redraw(html, sent) {
    const find = (route) => all("#view form").find((form) => form.dataset.route === route);
    const focused = document.activeElement.closest("#view form")?.dataset.route;
    const kept = all("#view form[data-route]").filter((form) => form !== sent && fieldsOf(form).some(isChanged));
    const open = all("#view details[open] > form").filter((form) => form !== sent);
    $("#view").innerHTML = html;
    for (const old of kept) {
      const form = find(old.dataset.route);
      if (form) fieldsOf(old).filter(isChanged).forEach(({ name, value }) => form.elements[name] && (form.elements[name].value = value));
      // A form that a button had opened is not drawn again, so the old one goes back in its place.
      else if (old.dataset.home) $(old.dataset.home)?.append(old);
    }
    open.forEach((old) => find(old.dataset.route)?.closest("details")?.toggleAttribute("open", true));
    if (focused) find(focused)?.querySelector("input:not([type=hidden], [type=date]), button")?.focus({ preventScroll: true });
  }

  coach.show = async (view = asked.view, query = {}, sent = null) => {
    const mine = (asked = { view });
    const { html = "", tab: selected = view, drawnFor: mark } = view === "chat" ? {} : await api(view, query);
    if (mine !== asked) return; // Another tab has been pressed meanwhile.
    const moved = view !== current;
    if (sent && mark === drawnFor) redraw(html, sent);
    else $("#view").innerHTML = html;
    [current, drawnFor] = [view, mark];
    coach.setAddress({ tab: selected === "chat" ? "" : selected });
    all("[role=tab]").forEach((tab) => tab.setAttribute("aria-selected", tab.dataset.view === selected));
    $("#view").hidden = view === "chat";
    if (moved) $("#view").scrollTop = 0;
    for (const update of coach.onView) await update(view);
  };

  // A button that only changes the dates on show has data-keeps-forms.
  actions.view = (tab) => (say(""), coach.show(tab.dataset.view, JSON.parse(tab.dataset.query ?? "{}"), "keepsForms" in tab.dataset && tab));

  // The answer may hold a `card` to stand in place of the form's, a `view` to show, or something to be `said`.
  async function submit(form, button) {
    if (form.dataset.confirm && !(await coach.ask(form.dataset.confirm, "Yes"))) return;
    const [inChat, inWelcome, body] = [form.closest("#log"), form.closest("#welcome"), Object.fromEntries(new FormData(form, button))];
    const mark = form.closest("#view") ? drawnFor : form.closest("[data-drawn-for]")?.dataset.drawnFor;
    const answer = await api(form.dataset.route, { method: "POST", body, drawnFor: mark });
    if (answer.reload) return coach.drafts.dropAll().then(() => location.assign("/"));
    // A running turn may have painted the card again meanwhile.
    if (inChat) form.isConnected && (form.closest(".card").outerHTML = answer.card);
    else if (answer.view && !inWelcome) form.isConnected && redraw(answer.view, form);
    else await coach.show(asked.view, {}, form);
    say(answer.said ?? "", true);
  }

  coach.onStart.push(() => {
    // The second half of a double click would press the button again, or whatever has taken its place, such as Undo.
    document.addEventListener("click", (event) => event.detail > 1 && event.target.closest("button")?.form?.dataset.route && event.preventDefault());
    document.addEventListener("change", ({ target }) => "submits" in target.dataset && target.form.requestSubmit());
    document.addEventListener("submit", (event) => {
      const form = event.target;
      if (form.dataset.view) {
        event.preventDefault();
        const focused = document.activeElement.id;
        return coach.show(form.dataset.view, Object.fromEntries(new FormData(form))).then(() => focused && $(`#${focused}`)?.focus(), (error) => say(error.message));
      }
      if (!form.dataset.route) return;
      event.preventDefault();
      if (posting.has(form)) return;
      posting.add(form);
      if (form.dataset.busy) say(form.dataset.busy, true);
      submit(form, event.submitter).catch((error) => say(error.message)).finally(() => posting.delete(form));
    });
    document.addEventListener("coach:enter", () => {
      const tab = new URLSearchParams(location.search).get("tab");
      coach.show(all("[role=tab]").some((each) => each.dataset.view === tab) ? tab : "chat").catch(() => {});
    });
  });
})();
