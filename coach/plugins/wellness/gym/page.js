// The Gym tab: opens, resumes and finishes a workout.
import { $, actions, ask, keepView, listen, onStart, onView, say, showView } from "/scripts/coach.js";
import { draw } from "./drawing.js";
import { commit } from "./editing.js";
import { keepScreenOn, showClocks } from "./rest.js";
import { onAnswer, send } from "./sending.js";
import { doneSets, load, store, unsavedSets, workout } from "./workout.js";

const CLOCK_MS = 250;
/** A workout with no set for this long was left without Finish. */
const LEFT_MS = 6 * 3600_000;
const SUMMARY_MS = 3600_000;

function isOnShow() {
  return Boolean($("#gym-workout")?.offsetHeight);
}

/** Lets go of a workout that is over, once all its sets are saved. */
function dropIfOver() {
  if (!workout) return;
  const { drawnFor } = $("#gym").dataset;
  const isOver = Date.now() - workout.lastSet > (workout.finished ? SUMMARY_MS : LEFT_MS);
  const isOfOtherRecords = workout.drawnFor !== drawnFor;
  if (!isOver && !isOfOtherRecords) return;
  if (!unsavedSets().length) {
    store(null);
    return;
  }
  // What was added beside the sample becomes the person's own when that is removed.
  store({ ...workout, finished: true, drawnFor: workout.drawnFor === "sample" ? drawnFor : workout.drawnFor });
}

/** @param {import("./workout.js").Workout} opening */
async function open(opening) {
  const { drawnFor } = $("#gym").dataset;
  const isSame = workout?.origin === opening.origin && workout.source === opening.source;
  const isBegun = doneSets().length > 0;
  const isPrepared = workout?.blocks.some((block) => block.touched || block.added);
  if (isSame && (isBegun || isPrepared) && (!workout.finished || opening.origin === "plan")) {
    workout.finished = false;
    return;
  }
  if (isBegun && !workout.finished) {
    draw();
    if (!(await ask(`Finish “${workout.title}” and start “${opening.title}”?`, "Yes"))) return;
  }
  if (unsavedSets().length) await send();
  if (unsavedSets().length) {
    say("Some sets of your last workout are not saved yet, so it stays open.");
    return;
  }
  const now = Date.now();
  store({ ...opening, drawnFor, began: now - opening.seconds * 1000, lastSet: now });
}

onView(async (view) => {
  if (view === "gym") {
    const opening = JSON.parse($("#gym").dataset.opening);
    $("#gym").dataset.opening = "null";
    keepView();
    dropIfOver();
    if (opening) await open(opening);
    commit();
    if (opening && isOnShow()) {
      $("#view").scrollTop = 0;
      $("#gym-next").focus({ preventScroll: true });
    }
  }
  keepScreenOn(isOnShow());
});

actions.gymFinish = async () => {
  if (doneSets().length || unsavedSets().length) Object.assign(workout, { finished: true, restUntil: 0 });
  else store(null);
  const sent = commit();
  $("#view").scrollTop = 0;
  await sent;
  // Without signal, the summary stays as it is, with the sets that are waiting.
  if ($("#gym")) await showView("gym").catch(() => {});
  $("#gym-summary")?.focus();
};

actions.gymReopen = () => {
  workout.finished = false;
  commit();
  keepScreenOn(true);
  $("#gym-next").focus();
};

onStart(() => {
  load();
  onAnswer(draw);
  send();
  setInterval(showClocks, CLOCK_MS);
  addEventListener("online", send);
  addEventListener("storage", () => {
    load();
    draw();
  });
  listen("visibilitychange", () => {
    send();
    if (!document.hidden) keepScreenOn(isOnShow());
  });
});
