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

  coach.onStart.push(() => document.addEventListener("coach:enter", () => $("#profile-note").replaceChildren()));
})();
