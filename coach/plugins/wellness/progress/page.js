// Reads out a chart's value under the pointer, a finger or the arrow keys.
(() => {
  const marksOf = (plot) => [...plot.querySelectorAll(".mark")];

  function pick(plot, mark) {
    const before = plot.querySelector(".picked");
    if (before === mark) return;
    before?.classList.remove("picked");
    mark?.classList.add("picked");
    const reading = plot.querySelector(".reading");
    reading.textContent = mark ? `${mark.dataset.value}\n${mark.dataset.when}` : "";
    if (mark) reading.style.setProperty("--x", `${mark.dataset.x}%`);
  }

  function point(plot, event) {
    const box = plot.getBoundingClientRect();
    const away = (mark) => Math.abs(mark.dataset.x - (100 * (event.clientX - box.left)) / box.width);
    pick(plot, marksOf(plot).reduce((best, mark) => (away(mark) < away(best) ? mark : best)));
  }

  function step(plot, event) {
    if (event.key === "Escape") return pick(plot, null);
    const marks = marksOf(plot);
    const picked = marks.indexOf(plot.querySelector(".picked"));
    const at = picked < 0 ? marks.length : picked;
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: marks.length }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    pick(plot, marks[Math.max(0, Math.min(to, marks.length - 1))]);
  }

  const handlers = {
    pointermove: point,
    pointerdown: point,
    keydown: step,
    // A lifted finger leaves its reading in place.
    pointerout: (plot, event) => event.pointerType === "touch" || plot.contains(event.relatedTarget) || pick(plot, null),
    focusin: (plot) => plot.querySelector(".picked") || pick(plot, marksOf(plot).at(-1)),
    focusout: (plot) => pick(plot, null),
  };

  for (const [type, handle] of Object.entries(handlers)) {
    document.addEventListener(type, (event) => {
      const plot = event.target.closest?.("#view .plot");
      if (plot) handle(plot, event);
    });
  }
})();
