// Sends the user's actions to Floret one at a time, and keeps the page in step with it and with other tabs.

import { element, replace, say } from "./sections.js";
import { post, Unreachable } from "./server.js";

const WHILE_WORKING_MS = 150;
const WHILE_IDLE_MS = 2000;
const ACTS_ONCE = "button[type=submit], button[data-action]:not(#undo, #redo)";

/**
 * @typedef {object} Update
 * @property {Record<string, string>} sections new HTML, by the id of its section
 * @property {boolean} searching whether Floret is at work in the background
 * @property {number} top the revision that these sections bring the page to
 * @property {number} [details] that of the lower sections
 * @property {string} [stage] the one to light up
 * @property {string} [edition] of the table or model that the page is about
 * @property {boolean} [outdated] whether that has been replaced, so that the page must be loaded again
 * @property {boolean} [learnt] whether there is a model of the columns as they are chosen
 * @property {string} [error]
 */

/** What the page was told at the start. */
export const state = element("toolbar").dataset;

/** Hears each update, after its sections are in place. @type {((update: Update) => void)[]} */
export const listeners = [];

const view = /** @type {HTMLElement | null} */ (document.querySelector("#links nav"))?.dataset ?? {};

let queue = Promise.resolve();
let pending = 0;
let seen = Number(state.top);
let working = false;
let nextLook = 0;

/** Whether an action of the user's is still unanswered. */
export function isBusy() {
  return pending > 0;
}

/** @param {Record<string, unknown>} request @returns {Promise<Update>} */
export function ask(request) {
  const body = JSON.stringify({ ...request, seen, view: view.view, edition: view.edition });
  return post("act", new Blob([body], { type: "application/json" }));
}

/** The banner already says that Floret cannot be reached. @param {unknown} failure */
export function complain(failure) {
  if (!(failure instanceof Unreachable)) {
    say(`the page failed: ${failure}`);
  }
}

/** @param {Update} update */
function apply(update) {
  if (update.outdated) {
    document.dispatchEvent(new Event("leaving"));
    location.reload();
    return;
  }
  view.edition = update.edition ?? view.edition;
  seen = update.top;
  working = update.searching;
  replace(update.sections);
  for (const listener of listeners) {
    listener(update);
  }
}

/** @param {() => Promise<void>} work */
function enqueue(work) {
  queue = queue
    .then(work)
    .catch(complain)
    .finally(() => {
      clearTimeout(nextLook);
      nextLook = setTimeout(look, working ? WHILE_WORKING_MS : WHILE_IDLE_MS);
    });
  return queue;
}

/** Catches up with a search, or with another tab. A complaint about what the page showed before then goes. */
function look() {
  if (document.hidden && !working) {
    return;
  }
  enqueue(async () => {
    const update = await ask({ action: "progress" });
    if (update.error !== undefined || update.top !== seen) {
      say(update.error ?? "");
    }
    if (update.error === undefined) {
      apply(update);
    }
  });
}

/** @param {Record<string, unknown>} request */
export function act(request) {
  pending++;
  document.body.classList.add("busy");
  return enqueue(async () => {
    let update = await ask(request);
    say(update.error ?? "");
    if (update.error !== undefined) {
      // The page may have been refused for being behind.
      update = await ask({ action: "progress" });
    }
    if (update.error === undefined) {
      apply(update);
    }
  }).finally(() => document.body.classList.toggle("busy", --pending > 0));
}

// The second click of a double click would land on whatever has taken the place of the first one's target.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail > 1 && /** @type {Element} */ (event.target).closest(ACTS_ONCE)) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);

// So would a key that is held down.
document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") {
    event.preventDefault();
  }
});

document.addEventListener("click", (event) => {
  const button = /** @type {Element} */ (event.target).closest("button[data-action]");
  if (button instanceof HTMLElement) {
    act({ ...button.dataset });
  }
});

document.addEventListener("visibilitychange", look);
addEventListener("focus", look);
look();
