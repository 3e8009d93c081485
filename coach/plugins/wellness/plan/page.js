// The shopping list's ticks, which stay in this browser.
(() => {
  const key = (box) => `coachBought:${coach.user} ${box.dataset.bought}`;
  const restore = () => coach.all("[data-bought]").forEach((box) => (box.checked = key(box) in localStorage));
  coach.onStart.push(() => {
    new MutationObserver(restore).observe(coach.$("#view"), { childList: true });
    document.addEventListener("change", ({ target }) => {
      if (target.dataset.bought) target.checked ? localStorage.setItem(key(target), "") : localStorage.removeItem(key(target));
    });
  });
})();
