// The studio's site, in the chat's last preview card. The frame is a stranger: all it may ask for is another page.
(() => {
  const { $, all, api, say, actions } = coach;
  let open = { page: "", pages: [] };
  let asked = 0;

  const last = () => all("#log .card.preview > .online").at(-1);

  async function show(page, fragment = "") {
    const [card, mine] = [last(), ++asked];
    // A finished turn's preview shows its own zip, whatever has happened to the files since.
    const link = card.closest("section").querySelector('.card.file a[href^="/api/file"]');
    const found = await api("site", { chat: coach.chat, page, fragment, zip: link ? new URL(link.href).searchParams.get("id") : "" });
    if (mine !== asked || !card.isConnected) return;
    open = found;
    const focused = card.contains(document.activeElement);
    // A new frame each time, filled before it joins the page, adds nothing to the browser's history.
    const parts = Object.assign(document.createElement("template"), { innerHTML: found.html }).content;
    parts.querySelector("iframe")?.setAttribute("srcdoc", found.document);
    card.replaceChildren(parts);
    if (focused) card.querySelector('[aria-pressed="true"]')?.focus({ preventScroll: true });
  }

  function follow(link) {
    const here = `https://site.invalid/${open.page}`;
    const url = URL.canParse(link, here) && new URL(link, here);
    if (url.origin !== "https://site.invalid") return say("Links that leave the site work in the zip, not in the preview.", true);
    const page = open.pages.find((name) => new URL(`/${name}`, here).pathname === url.pathname.replace(/\/$/, "/index.html"));
    if (page) show(page, url.hash).catch((error) => say(error.message));
    else say("That link leads to no page of the site.", true);
  }

  actions.preview = (button) => show(button.dataset.page);

  addEventListener("message", ({ source, data }) => {
    if (!source || source !== last()?.querySelector("iframe")?.contentWindow) return;
    if (typeof data?.link === "string") follow(data.link);
    else if (data?.form) say("The preview sends no forms.", true);
  });

  document.addEventListener("coach:enter", () => (open = { page: "", pages: [] }));

  // A new version comes as a new card. Emptying the older ones ends their scripts.
  document.addEventListener("coach:paint", () => {
    const card = last();
    if (!card || card.classList.contains("latest")) return;
    const scroll = $("#scroll");
    const atEnd = scroll.scrollHeight - scroll.scrollTop - scroll.clientHeight < 120;
    all("#log .card.preview > .latest").forEach((older) => {
      older.classList.remove("latest");
      older.replaceChildren();
    });
    card.classList.add("latest");
    if (atEnd) scroll.scrollTop = scroll.scrollHeight;
    show(open.page).catch((error) => (card.textContent = error.message));
  });
})();
