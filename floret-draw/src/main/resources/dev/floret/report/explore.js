// Sends each click to the library, and puts the sections that come back in their places.

const PROGRESS_INTERVAL_MS = 150;
const FORBIDDEN = 403;
const STOPPED = "Floret has stopped, so this page can no longer answer.";

/** @typedef {{sections: Record<string, string>, stage: string, searching: boolean, error?: string}} Update */

const message = /** @type {HTMLElement} */ (document.getElementById("message"));

/** Requests go one at a time, so that their answers apply in the order of the clicks. */
let queue = Promise.resolve();
let watching = false;

/** @param {string} text */
function say(text) {
  message.textContent = text.charAt(0).toUpperCase() + text.slice(1);
  message.hidden = text === "";
}

/** @param {() => Promise<void>} work */
function enqueue(work) {
  queue = queue
    .then(() => document.body.classList.add("busy"))
    .then(work)
    .catch(() => say(STOPPED))
    .finally(() => document.body.classList.remove("busy"));
}

/** @param {Record<string, unknown>} request */
function act(request) {
  enqueue(async () => {
    const response = await fetch("act", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(request),
    });
    /** @type {Update} */
    const update = await response.json();
    if (update.error !== undefined) {
      say(update.error);
      // A search may have ended in that error.
      if (response.status !== FORBIDDEN) {
        act({ action: "progress" });
      }
      return;
    }
    if (request.action !== "progress") {
      say("");
    }
    apply(update);
  });
}

/** @param {Update} update */
function apply(update) {
  const focused = document.activeElement?.id;
  for (const [id, html] of Object.entries(update.sections)) {
    const section = document.getElementById(id);
    if (section) {
      section.innerHTML = html;
    }
  }
  if (focused) {
    document.getElementById(focused)?.focus({ preventScroll: true });
  }
  if (!("progress" in update.sections)) {
    document.dispatchEvent(new CustomEvent("sectionschanged", { detail: update.stage }));
  }
  if (update.searching && !watching) {
    watching = true;
    setTimeout(() => {
      watching = false;
      act({ action: "progress" });
    }, PROGRESS_INTERVAL_MS);
  }
}

/** @param {string} name */
function download(name) {
  enqueue(async () => {
    const response = await fetch(`download/${name}`);
    if (!response.ok) {
      say((await response.json()).error);
      return;
    }
    const link = document.createElement("a");
    link.href = URL.createObjectURL(await response.blob());
    link.download = name;
    link.click();
    URL.revokeObjectURL(link.href);
  });
}

// This runs before the document's listener, so that a click on an edge does not also light its stage.
document.body.addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  const edge = target.closest("[data-level]");
  const action = target.closest("button[data-action]")?.getAttribute("data-action");
  const name = target.closest("[data-download]")?.getAttribute("data-download");
  if (edge) {
    event.preventDefault();
    act({
      action: "give",
      variable: edge.getAttribute("data-variable"),
      level: edge.getAttribute("data-level"),
      beside: event.shiftKey || undefined,
    });
  } else if (action) {
    act({ action });
  } else if (name) {
    download(name);
  }
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  const fields = Object.fromEntries(new FormData(form));
  if (form.id === "picture") {
    download(`${fields.kind}.${fields.format}`);
  } else {
    act({ action: form.dataset.action, ...fields });
  }
});

document.addEventListener("change", (event) => {
  if (event.target instanceof HTMLSelectElement && event.target.id === "focus") {
    event.target.form?.requestSubmit();
  }
});

document.addEventListener("stagechosen", (event) => {
  act({ action: "choose", stage: /** @type {CustomEvent<string>} */ (event).detail });
});

message.addEventListener("click", () => say(""));

// After a reload, this lights the chosen stage again and picks up a search that is running.
act({ action: "progress" });
