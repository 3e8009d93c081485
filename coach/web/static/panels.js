// What surrounds the chat: the model's status, the list of chats, and the team at work.
(() => {
  const { $, all, api, actions } = coach;
  const root = document.documentElement.classList;
  const quietly = (refresh) => () => refresh().catch(() => {}); // The next refresh makes up for a missed one.
  const fill = (element, html) => element.html === html || (element.innerHTML = element.html = html);
  let modelTimer, drawnTeam;

  const showModel = quietly(async () => {
    const model = await api("model");
    fill($("#model"), model.html);
    clearTimeout(modelTimer);
    if (model.loading) modelTimer = setTimeout(showModel, 500);
  });

  const showChats = quietly(async () => {
    const q = $("#search").value;
    const found = await api("chats", { q });
    if (q === $("#search").value) fill($("#chats"), found.html);
    markOpenChat();
  });

  function markOpenChat() {
    all("#chats .title").forEach((title) => title.setAttribute("aria-current", title.parentNode.dataset.chat === coach.chat));
    all("#downloads a").forEach((link) => {
      link.href = `/api/chat/download?${new URLSearchParams({ chat: coach.chat, format: link.dataset.format })}`;
    });
  }

  const showWork = quietly(async () => {
    if (!root.contains("work-open") || !coach.team) return;
    if (drawnTeam !== coach.team) fill($("#graph"), (await api("team", { team: (drawnTeam = coach.team) })).html);
    const turns = all("#log > section").map((section) => section.turn).reverse();
    all("[data-member]").forEach((node) => node.classList.toggle("active", node.dataset.member === turns[0]?.active));
    fill($("#decisions"), turns.map((turn) => turn.decisions).join("") || "<h3>Each hand-over will show here, with its reason.</h3>");
  });

  Object.assign(actions, {
    toggleSide: () => root.toggle("side-toggled"),
    connect() {
      if (matchMedia("(max-width: 900px)").matches) root.remove("side-toggled");
      return coach.show("connection");
    },
    improve: () => api("connection/improve", { method: "POST" }).then(showModel),
    toggleWork() {
      localStorage.coachWork = root.toggle("work-open") ? "open" : "";
      $("[data-action=toggleWork]").setAttribute("aria-pressed", root.contains("work-open"));
      showWork();
    },
    theme() {
      localStorage.coachTheme = document.body.classList.toggle("dark") ? "dark" : "light";
    },
    open(button) {
      if (matchMedia("(max-width: 900px)").matches) root.remove("side-toggled");
      return coach.go(button.parentNode.dataset.chat);
    },
    async rename(button) {
      const { chat, title: old } = button.parentNode.dataset;
      await coach.ask("Name this chat", "Save", old, (title) => api("chat", { method: "PATCH", chat, body: { title } }));
      await showChats();
      all("#chats li").find((row) => row.dataset.chat === chat)?.querySelector(".title").focus();
    },
    async remove(button) {
      const { chat, title } = button.parentNode.dataset;
      if (!(await coach.ask(`Delete “${title}” and its files for good?`, "Delete for good"))) return;
      await api("chat", { method: "DELETE", chat });
      coach.drafts.drop(chat);
      if (chat === coach.chat) actions.newChat();
      showChats();
    },
    async link() {
      const { url, minutes } = await api("link", { method: "POST" });
      const link = new URL(url, location.href);
      const local = ["127.0.0.1", "localhost"].includes(link.hostname)
        ? " This address works only on this computer: for another device, start the server with --host."
        : "";
      const text = `Whoever opens this link sees all your chats. It works once, for ${minutes} minutes.${local}`;
      if (await coach.ask(text, "Copy link", link.href)) await coach.copy(link.href);
    },
  });

  coach.onStart.push(() => {
    document.addEventListener("coach:turn", () => (showChats(), showModel()));
    document.addEventListener("coach:enter", markOpenChat);
    document.addEventListener("coach:paint", showWork);
    document.addEventListener("keydown", (event) => event.key === "Escape" && $("#side .shade").offsetHeight && actions.toggleSide());
    coach.onView.push((view) => view === "chat" && showModel());
    $("#search").oninput = showChats;
    if (localStorage.coachWork) actions.toggleWork();
    if (localStorage.coachTheme) document.body.classList.toggle("dark", localStorage.coachTheme === "dark");
    showModel();
    showChats();
  });
})();
