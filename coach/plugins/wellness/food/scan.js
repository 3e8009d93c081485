// Scans a barcode into a food search. The server reads the pictures, so any browser with a camera will do.
import { $, actions, api, create, say, sayError } from "/scripts/coach.js";

const LIVE_SIDE = 960;
const PHOTO_SIDE = 2400;
const PAUSE_MS = 150;
const PATIENCE_MS = 60_000;
const NOT_READ = "No barcode could be read. Type the digits under it into the search.";

/**
 * @param {CanvasImageSource} source
 * @param {number} width
 * @param {number} height
 * @param {number} side The most that is sent of either.
 * @returns {Promise<string>} The barcode, or nothing.
 */
async function read(source, width, height, side) {
  const scale = Math.min(1, side / Math.max(width, height));
  const canvas = create("canvas", { width: width * scale, height: height * scale });
  canvas.getContext("2d").drawImage(source, 0, 0, canvas.width, canvas.height);
  const body = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.85));
  return (await api("food/barcode", { method: "POST", body })).code;
}

/** @param {string} code */
function search(code) {
  /** @type {HTMLInputElement} */
  const field = $("#find-food");
  if (!field) return; // They have gone to another tab meanwhile.
  field.value = code;
  field.form.requestSubmit();
}

/**
 * One frame can be misread, so a code counts once it has come twice.
 * @param {HTMLVideoElement} video
 * @param {() => boolean} isWanted
 */
async function watch(video, isWanted) {
  const seen = new Set();
  const deadline = Date.now() + PATIENCE_MS;
  while (isWanted()) {
    if (Date.now() > deadline) return say(NOT_READ);
    const code = video.videoWidth ? await read(video, video.videoWidth, video.videoHeight, LIVE_SIDE) : "";
    if (seen.has(code) && isWanted()) return search(code);
    if (code) seen.add(code);
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  }
}

/** @param {HTMLDialogElement} dialog */
async function scanLive(dialog) {
  const video = dialog.querySelector("video");
  const wanted = { video: { facingMode: "environment", width: { ideal: 1280 } } };
  const camera = await navigator.mediaDevices.getUserMedia(wanted).catch(() => {});
  if (!camera) {
    dialog.classList.add("no-camera");
    return;
  }
  try {
    video.srcObject = camera;
    await watch(video, () => dialog.open && dialog.isConnected && video.srcObject === camera && !document.hidden);
  } finally {
    for (const track of camera.getTracks()) track.stop();
    if (video.srcObject === camera) dialog.close();
  }
}

/** @param {File} file */
async function scanPhoto(file) {
  const photo = await createImageBitmap(file).catch(() => {
    throw new Error(`${file.name} is not a picture that this browser can open.`);
  });
  const code = await read(photo, photo.width, photo.height, PHOTO_SIDE);
  if (code) search(code);
  else say(NOT_READ);
}

actions.scanPhoto = () => {
  /** @type {HTMLDialogElement} */
  const dialog = $("#scanner");
  const chooser = dialog.querySelector("input");
  dialog.close();
  chooser.value = "";
  chooser.onchange = () => scanPhoto(chooser.files[0]).catch(sayError);
  chooser.click();
};

actions.scan = async () => {
  /** @type {HTMLDialogElement} */
  const dialog = $("#scanner");
  say("");
  // A browser lends its camera only to a page on https or localhost. Elsewhere, a phone can still take a photo.
  if (!navigator.mediaDevices) return actions.scanPhoto();
  dialog.classList.remove("no-camera");
  dialog.showModal();
  await scanLive(dialog);
};
