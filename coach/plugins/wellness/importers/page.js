// Sends an export to the server, and follows its progress. The server renders every step.
(() => {
  const { $, api, say, actions } = coach;
  let sending;

  // The person may have gone to another tab, which must stay as it is.
  const refresh = async () => $("#imports") && coach.show().catch((error) => say(error.message));

  // Not fetch, which cannot tell how far an upload has come.
  function upload(file, limit) {
    if (file.size > limit) return say(`That file is over ${limit / 1e9} GB, the most that can be imported.`);
    say("");
    $("#import-chooser").hidden = true;
    $("#import-upload").hidden = false;
    const bar = $("#import-upload progress");
    const request = (sending = new XMLHttpRequest());
    request.open("POST", `/api/import/file?${new URLSearchParams({ name: file.name })}`);
    Object.entries(coach.headers()).forEach((header) => request.setRequestHeader(...header));
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => total && (bar.value = loaded / total);
    request.onload = request.onerror = () => {
      if (request.status !== 200) say(request.response?.detail ?? "The upload broke off. Choose the file again.");
      refresh();
    };
    request.send(file);
  }

  async function follow() {
    const bar = $("#import-progress");
    const now = bar && (await api("import/progress").catch(() => null));
    if (now && bar.isConnected) {
      bar.value = now.share;
      if (now.state !== bar.dataset.state) await refresh();
    }
    setTimeout(follow, 400);
  }

  actions.chooseImport = () => $("#import-file").click();
  actions.stopImport = async () => {
    sending?.abort();
    await api("import/cancel", { method: "POST" });
    await refresh();
  };

  coach.onStart.push(() => {
    document.addEventListener("change", ({ target }) => {
      if (target.id !== "import-file" || !target.files.length) return;
      upload(target.files[0], Number(target.dataset.limit));
      target.value = "";
    });
    follow();
  });
})();
