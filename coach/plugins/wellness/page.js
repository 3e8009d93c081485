// What the wellness plug-in does around the chat: the sample's banner, the profile's switch and the help card's button.
(() => {
  const { $, api, actions } = coach;

  coach.onView.push(async (view) => {
    $("#sample").innerHTML = (await api("sample")).html;
    if (view !== "chat" || $("#log > *")) return;
    const off = $("#use-profile")?.checked === false;
    $("#profile-note").innerHTML = (await api("profile")).note;
    if (off) $("#use-profile")?.click();
  });

  actions.misread = async (button) => {
    const chat = coach.chat;
    button.disabled = true;
    const { turn } = await api("misread", { method: "POST", chat }).finally(() => (button.disabled = false));
    button.hidden = true;
    if (chat === coach.chat) coach.follow(turn);
  };

  let asked; // The chat whose use of the profile is known.
  coach.onStart.push(() => {
    document.addEventListener("coach:enter", () => {
      $("#profile-note").replaceChildren();
      [$("#profile-off").hidden, asked] = [true, null];
    });
    document.addEventListener("coach:turn", async () => {
      if (asked === coach.chat) return;
      const chat = (asked = coach.chat);
      const { used } = await api("profile/in-chat", { chat }).catch(() => ({ used: true }));
      if (chat === coach.chat) $("#profile-off").hidden = used;
    });
  });
})();
