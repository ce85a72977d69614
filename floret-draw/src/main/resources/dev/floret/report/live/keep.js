// Saves the user's work. The page holds a copy of the model, which it can save after Floret has stopped.

import { complain, listeners } from "./actions.js";
import { element, say } from "./sections.js";
import { isReachable, send, Unreachable } from "./server.js";

const MODEL = "model.json";
const COPIED_MS = 1500;
const plainTitle = document.title;

/** The newest model that has come, and the one that was last asked for. @type {{id: string, body: Blob} | undefined} */
let held;
let requested = "";
let leaving = false;

/** The model that the page shows, if it has one. */
function shownModel() {
  return /** @type {HTMLElement | null} */ (document.querySelector("[data-model]"))?.dataset;
}

function isSaved() {
  const model = shownModel();
  return !model || "saved" in model || sessionStorage.getItem(`saved ${model.model}`) !== null;
}

/** Whether the model holds joins, splits or searches that no file has. */
function hasUnsavedEdits() {
  return !isSaved() && "edited" in (shownModel() ?? {});
}

/** Asks before something replaces the model, if work would be lost. */
export function mayReplaceModel() {
  return !hasUnsavedEdits() || confirm("The model has changes that you have not saved. Replace it?");
}

function showWhetherSaved() {
  if (shownModel()) {
    const words = isSaved() ? "Saved" : hasUnsavedEdits() ? "Unsaved changes" : "Not saved";
    if (element("saved").textContent !== words) {
      element("saved").textContent = words;
    }
    element("saved").classList.toggle("unsaved", hasUnsavedEdits());
    document.title = (hasUnsavedEdits() ? "• " : "") + plainTitle;
  }
}

/** @param {string} name */
async function fetchFile(name) {
  const { ok, body } = await send(`download/${name}`);
  if (!ok) {
    say(JSON.parse(await body.text()).error);
  }
  return ok ? body : undefined;
}

async function holdModel() {
  const id = shownModel()?.model;
  if (id === undefined || id === held?.id || id === requested) {
    return;
  }
  requested = id;
  try {
    const body = await fetchFile(MODEL);
    if (body && id === shownModel()?.model) {
      held = { id, body };
      element("keep").dataset.held = id;
    }
  } finally {
    requested = "";
  }
}

/** @param {string} name @param {Blob} body */
function save(name, body) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(body);
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}

async function saveModel() {
  const id = shownModel()?.model;
  try {
    const body = held && held.id === id ? held.body : await fetchFile(MODEL);
    if (body) {
      save(MODEL, body);
      sessionStorage.setItem(`saved ${id}`, "");
      showWhetherSaved();
    }
  } catch (failure) {
    if (!(failure instanceof Unreachable && held)) {
      throw failure;
    }
    save(MODEL, held.body);
    say("Floret stopped before the last change reached this page, so the model that was saved is an earlier one");
  }
}

/** @param {string} name */
async function download(name) {
  say("");
  if (name === MODEL) {
    return saveModel();
  }
  const body = await fetchFile(name);
  if (body) {
    save(name, body);
  }
}

/** @param {Element} button */
async function copy(button) {
  await navigator.clipboard.writeText(button.previousElementSibling?.textContent ?? "");
  button.textContent = "Copied";
  setTimeout(() => {
    button.textContent = "Copy";
  }, COPIED_MS);
}

function keepUp() {
  showWhetherSaved();
  holdModel().catch(complain);
}

document.addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  const name = target.closest("[data-download]")?.getAttribute("data-download");
  if (name) {
    download(name).catch(complain);
  } else if (target.matches("[data-copy]")) {
    copy(target).catch(complain);
  }
  // Floret keeps the work while the user goes from one of its pages to another.
  leaving = target.closest("#links a") !== null && isReachable();
});

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  event.preventDefault();
  if (form.id === "picture") {
    const fields = new FormData(form);
    download(`${fields.get("kind")}.${fields.get("format")}`).catch(complain);
  }
});

document.addEventListener("leaving", () => {
  leaving = true;
});

addEventListener("beforeunload", (event) => {
  if (hasUnsavedEdits() && !leaving) {
    event.preventDefault();
  }
});

listeners.push(keepUp);
keepUp();
