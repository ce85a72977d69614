// The page of a model: evidence, joins, splits and searches.

import { act, ask, complain, isBusy, listeners, state } from "./actions.js";
import "./keep.js";
import { element, replace, say } from "./sections.js";

/** The revision of the lower sections that the page shows, and the newest that Floret has. */
let shownDetails = Number(state.details);
let newestDetails = shownDetails;
let fetchingDetails = false;
let shownTop = Number.NaN;

/** The lower sections take longer, so they follow outside the queue, and are pale until they come. */
async function fetchDetails() {
  for (const id of state.lower?.split(" ") ?? []) {
    element(id).ariaBusy = String(shownDetails < newestDetails);
  }
  if (fetchingDetails || shownDetails >= newestDetails) {
    return;
  }
  fetchingDetails = true;
  const update = await ask({ action: "details" }).finally(() => {
    fetchingDetails = false;
  });
  if (update.error !== undefined) {
    say(update.error);
  }
  shownDetails = update.details ?? newestDetails;
  replace(update.sections ?? {});
  document.dispatchEvent(new CustomEvent("sectionschanged"));
  await fetchDetails();
}

listeners.push((update) => {
  if (update.top !== shownTop) {
    shownTop = update.top;
    document.dispatchEvent(new CustomEvent("sectionschanged", { detail: update.stage }));
  }
  newestDetails = update.details ?? newestDetails;
  fetchDetails().catch(complain);
});

// This runs before the document's listener, so that a click on an edge does not also light its stage.
document.body.addEventListener("click", (event) => {
  const edge = /** @type {Element} */ (event.target).closest("[data-level]");
  if (edge) {
    event.preventDefault();
    act({
      action: "give",
      variable: edge.getAttribute("data-variable"),
      level: edge.getAttribute("data-level"),
      beside: event.shiftKey || document.querySelector("#several:checked") !== null || undefined,
    });
  }
});

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const action = form.dataset.action;
  // While an answer is on its way, the stages in the form may be about to change.
  if (action === "focus" || (action && !isBusy())) {
    act({ action, ...Object.fromEntries(new FormData(form)) });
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

// The bar that names the chosen stage is always in sight, wherever the click was.
element("chosen").append(element("tools"));
