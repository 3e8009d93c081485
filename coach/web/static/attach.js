// Files for the next message. They travel inside it, so no copy is left in a temporary folder.
(() => {
  const { $, say, actions } = coach;
  coach.attached = [];

  coach.setAttached = (files) => {
    coach.attached = files;
    $("#attached").replaceChildren(
      ...files.map((file, index) => {
        const chip = Object.assign(document.createElement("button"), { textContent: `📎 ${file.name} ✕`, className: "quiet" });
        Object.assign(chip.dataset, { action: "detach", index });
        chip.setAttribute("aria-label", `Remove ${file.name}`);
        return chip;
      }),
    );
  };

  const base64 = (file) =>
    new Promise((resolve, reject) => {
      const reader = Object.assign(new FileReader(), { onload: () => resolve(reader.result.split(",")[1] ?? ""), onerror: reject });
      reader.readAsDataURL(file);
    });

  async function attach(files) {
    const limit = Number($("#attach").dataset.megabytes);
    for (const file of files) {
      if (file.size > limit * 1e6) return say(`${file.name} is larger than the limit of ${limit} MB.`);
      const content = await base64(file);
      coach.setAttached([...coach.attached, { name: file.name, content }]);
    }
    say("");
  }

  actions.attach = () => $("#attach").click();
  actions.detach = (chip) => coach.setAttached(coach.attached.toSpliced(chip.dataset.index, 1));

  coach.onStart.push(() => {
    $("#attach").onchange = ({ target }) => attach([...target.files]).finally(() => (target.value = ""));
  });
})();
