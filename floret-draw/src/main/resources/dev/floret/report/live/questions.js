// The page of questions: each form becomes the arguments of one verb.

import { act, listeners } from "./actions.js";
import { conditions, levelsOf, model, options, variables } from "./conditions.js";
import "./keep.js";
import { element } from "./sections.js";

const treatment = /** @type {HTMLSelectElement} */ (element("treatment"));
const outcome = /** @type {HTMLSelectElement} */ (document.querySelector("#effect .variable"));

let awaitingAnswer = false;

/** The confounders are at first all that precedes the treatment, if the order is the user's own. */
function listConfounders() {
  const place = variables.findIndex((variable) => variable.name === treatment.value);
  element("control").replaceChildren(...options(levelsOf(treatment.value)));
  element("confounders").replaceChildren(
    ...variables.map(({ name }, index) => {
      const box = document.createElement("input");
      const label = document.createElement("label");
      box.type = "checkbox";
      box.value = name;
      box.checked = "ordered" in model && index < place;
      label.append(box, ` ${name}`);
      return label;
    }),
  );
  spareTreatmentAndOutcome();
}

function spareTreatmentAndOutcome() {
  for (const box of element("confounders").querySelectorAll("input")) {
    box.disabled = box.value === treatment.value || box.value === outcome.value;
  }
}

function confounders() {
  return [...element("confounders").querySelectorAll("input")]
    .filter((box) => box.checked && !box.disabled)
    .map((box) => box.value);
}

/** @param {HTMLFormElement} form */
function question(form) {
  /** @type {Record<string, string[]>} */
  const fields = {};
  for (const list of /** @type {NodeListOf<HTMLElement>} */ (form.querySelectorAll(".conditions"))) {
    fields[list.dataset.option || "subject"] = conditions(list);
  }
  for (const [name, value] of new FormData(form)) {
    fields[name] = value === "" ? [] : [String(value)];
  }
  if (form.id === "effect") {
    fields["--adjust"] = confounders();
  }
  if (fields["--likeliest"]) {
    fields.subject = [];
  }
  return { action: "ask", verb: form.id, fields };
}

treatment.append(...options(variables.map((variable) => variable.name)));
treatment.selectedIndex = Math.max(0, outcome.selectedIndex - 1);
treatment.addEventListener("change", listConfounders);
outcome.addEventListener("change", spareTreatmentAndOutcome);
listConfounders();

element("tick-none").addEventListener("click", () => {
  for (const box of element("confounders").querySelectorAll("input")) {
    box.checked = false;
  }
});

element("kinds").addEventListener("change", (event) => {
  for (const form of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".question"))) {
    form.hidden = form.id !== /** @type {HTMLInputElement} */ (event.target).value;
  }
});

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.matches(".question")) {
    act(question(form));
  }
});

listeners.push((update) => {
  if (awaitingAnswer && !update.searching) {
    element("answers").firstElementChild?.scrollIntoView({ block: "nearest" });
  }
  awaitingAnswer = update.searching;
});
