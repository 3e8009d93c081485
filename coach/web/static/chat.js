// The open chat: sending, and painting the HTML that the server sends. Its id is in the address, so a reload returns to it.
(() => {
  const { $, all, api, say, actions } = coach;
  const SILENCE_MS = 5000;
  const orders = [];
  let sent = null; // The text of a message that the server has not yet confirmed.
  let sending = false; // Ends after a silence too, so that the person can send it again.
  let heard = 0;
  let earlier = null;

  const busy = () => Boolean($('#log > [aria-busy="true"]'));
  const box = () => $("#box textarea");
  const announce = (name) => document.dispatchEvent(new Event(`coach:${name}`));

  function setBox(text) {
    box().value = text;
    box().dispatchEvent(new Event("input", { bubbles: true }));
  }

  function order(details) {
    heard = Date.now();
    orders.push(JSON.stringify({ chat: coach.chat, ...details }));
    coach.submit();
  }

  function setTeam(team) {
    coach.team = team;
    all("[data-team]").forEach((part) => (part.hidden = part.dataset.team !== team));
    all("[data-teams]").forEach((part) => (part.hidden = !part.dataset.teams.includes(`/${team}/`)));
    all("[name=team]").forEach((choice) => (choice.checked = choice.value === team));
    $("#clip").hidden = !$("[name=team][data-files]:checked");
    announce("paint");
  }

  // Replaces only the blocks that changed, so that a selection or an open fold elsewhere survives.
  function paint(turn, before = null) {
    let section = document.getElementById(`turn-${turn.id}`);
    if (section && !section.turn.running) return;
    document.getElementById(`turn-${turn.replaces}`)?.remove();
    section ??= $("#log").insertBefore(Object.assign(document.createElement("section"), { id: `turn-${turn.id}` }), before);
    section.turn = turn;
    section.setAttribute("aria-busy", turn.running);
    turn.blocks.forEach((html, index) => {
      const block = section.children[index] ?? section.appendChild(document.createElement("div"));
      if (block.html !== html) block.innerHTML = block.html = html;
    });
    while (section.children.length > turn.blocks.length) section.lastChild.remove();
  }

  function show(turns) {
    const scroll = $("#scroll");
    const atEnd = scroll.scrollHeight - scroll.scrollTop - scroll.clientHeight < 120;
    const isNew = !document.getElementById(`turn-${turns.at(-1).id}`);
    turns.forEach((turn) => paint(turn));
    if (atEnd || isNew) scroll.scrollTop = scroll.scrollHeight;
    if (isNew) {
      history.replaceState(null, "", `?chat=${encodeURIComponent(coach.chat)}`);
      // The box is emptied only once the server has the message.
      if (box()?.value === sent) setBox("");
      if (sent !== null) coach.setAttached([]);
      [sent, sending] = [null, false];
    }
    announce("paint");
    if (isNew || !busy()) announce("turn");
  }

  function setEarlier(number) {
    earlier = number;
    $("#earlier").hidden = !number;
  }

  // Fetches the chat's stored turns, and follows the last if it is still running.
  async function load() {
    const chat = coach.chat;
    heard = Date.now();
    const found = await api("chat", { chat });
    if (chat !== coach.chat) return;
    say("");
    setTeam(found.team);
    if (!$("#log > *")) setEarlier(found.earlier);
    show(found.turns);
    if (found.turns.at(-1).running) coach.follow(found.turns.at(-1).id);
  }

  function enter(chat) {
    coach.chat = chat;
    [sent, sending] = [null, false];
    $("#log").replaceChildren();
    setEarlier(null);
    say("");
    announce("enter");
    announce("paint");
  }

  coach.open = async (chat) => {
    enter(chat);
    await load().catch((error) => (error.status === 404 ? actions.newChat() : say(error.message)));
  };

  coach.follow = (turn) => order({ follow: turn });
  coach.takeOrder = () => orders.shift();

  coach.frame = (frame) => {
    if (frame.chat !== coach.chat) return;
    heard = Date.now();
    if (!frame.refused) return show([frame.turn]);
    [sent, sending] = [null, false];
    say(frame.refused);
  };

  Object.assign(actions, {
    newChat() {
      enter(crypto.getRandomValues(new BigUint64Array(1))[0].toString(36));
      history.replaceState(null, "", location.pathname);
      if (matchMedia("(hover: hover)").matches) box()?.focus();
    },
    send() {
      const message = box().value;
      const limit = Number($("#scroll").dataset.limit);
      const length = [...message].length;
      if (!message.trim() && coach.attached.length) return say("Add a question about the file.");
      if (!message.trim() || (sending && sent === message)) return;
      if (length > limit) return say(`Your message has ${length.toLocaleString("en")} characters and the limit is ${limit.toLocaleString("en")}. Please shorten it.`);
      if (busy()) return say("This chat is still answering. Wait for it to finish, or press Stop.");
      say("");
      [sent, sending] = [message, true];
      order({ message: message.toWellFormed?.() ?? message, team: coach.team, mode: $(".footnote:not([hidden]) :checked")?.value, switches: Object.fromEntries(all("[data-switch]").map((each) => [each.dataset.switch, each.checked])), files: coach.attached });
    },
    example(button) {
      setBox(button.textContent);
      actions.send();
    },
    stop: () => api("chat/stop", { method: "POST", chat: coach.chat }).catch((error) => say(error.message)),
    retry: () => order({ retry: true }),
    async copy(button) {
      await coach.copy(button.dataset.text);
      button.textContent = "Copied";
      setTimeout(() => (button.textContent = "Copy"), 1500);
    },
    async earlier() {
      const [chat, first] = [coach.chat, $("#log > *")];
      const found = await api("chat", { chat, before: earlier });
      if (chat !== coach.chat) return;
      found.turns.forEach((turn) => paint(turn, first));
      setEarlier(found.earlier);
      first.scrollIntoView();
      announce("paint");
    },
  });

  function tick() {
    all("[data-until]").forEach((timer) => {
      timer.textContent = `${Math.max(0, Math.ceil(timer.dataset.until - Date.now() / 1000))} s`;
    });
    // A running turn sends a frame every two seconds, so silence means that the stream or the server is gone.
    if ((busy() || sending) && Date.now() - heard > SILENCE_MS) {
      load()
        .catch((error) => (error.status === 404 && busy() ? actions.newChat() : error.status === 404 || say(error.message)))
        .finally(() => (sending = false));
    }
  }

  coach.onStart.push(() => {
    setTeam($("[name=team]").value);
    $("#welcome .teams").onchange = (event) => setTeam(event.target.value);
    // A chart that loads late must not push the end of the turn out of sight.
    $("#log").addEventListener("load", ({ target }) => target.closest("section:last-child") && $("#scroll").scrollBy(0, target.height), true);
    setInterval(tick, 250);
    const chat = new URLSearchParams(location.search).get("chat");
    queueMicrotask(() => (chat ? coach.open(chat) : actions.newChat()));
  });
})();
