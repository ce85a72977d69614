// The page of a table: opening a file, choosing and marking its columns, and learning from them.

import { act, complain, listeners } from "./actions.js";
import { mayReplaceModel } from "./keep.js";
import { element, say } from "./sections.js";
import { post } from "./server.js";

const form = /** @type {HTMLFormElement | null} */ (document.getElementById("choices"));
const picker = /** @type {HTMLInputElement} */ (element("file"));

/** Whether the form is on its way to Floret, and whether it has changed again since. */
let sending = false;
let changedAgain = false;
let awaitingModel = false;

/** @type {Element | null} */
let dragged = null;

/** @param {string} address */
function go(address) {
  document.dispatchEvent(new Event("leaving"));
  location.assign(address);
}

/** @param {File | undefined} file */
async function open(file) {
  if (!file) {
    return;
  }
  if (file.size > Number(picker.dataset.limit)) {
    say(picker.dataset.tooLarge ?? "");
  } else if (mayReplaceModel()) {
    document.body.classList.add("busy");
    const { error } = await post(`upload?${encodeURIComponent(file.name)}`, file).catch(() => ({ error: "" }));
    if (error === undefined) {
      go("columns");
    } else {
      document.body.classList.remove("busy");
      say(error);
    }
  }
}

/** @param {Element} parent @param {string} name */
function field(parent, name) {
  return /** @type {HTMLInputElement | null} */ (parent.querySelector(`[name="${name}"]`));
}

function rows() {
  return /** @type {HTMLElement[]} */ ([...document.querySelectorAll("#columns > li")]);
}

/** @param {HTMLElement} row */
function isTicked(row) {
  return field(row, "used")?.checked ?? false;
}

/** All that the form says, which Floret turns into the arguments of its command. */
function choices() {
  const options = /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll('#choices [name^="--"]')]);
  return {
    columns: rows().map((row) => ({
      name: row.dataset.column,
      used: isTicked(row),
      cut: field(row, "cut")?.value ?? "",
      missing: field(row, "missing")?.value,
      ordinal: field(row, "ordinal")?.checked,
      levels: field(row, "levels")?.value,
    })),
    runs: [...document.querySelectorAll(".run")].map((run) => ({
      name: field(run, "measure")?.value,
      first: field(run, "first")?.value,
      last: field(run, "last")?.value,
    })),
    options: Object.fromEntries(options.map((option) => [option.name, option.value])),
    more: field(document.body, "more")?.value,
  };
}

/** A large table takes a while to read, so changes that come meanwhile are sent together. */
async function choose() {
  changedAgain = sending;
  if (!sending) {
    sending = true;
    await act({ action: "choose", ...choices() });
    sending = false;
    if (changedAgain) {
      await choose();
    }
  }
}

function filter() {
  const wanted = /** @type {HTMLInputElement} */ (element("find")).value.trim().toLowerCase();
  const tickedOnly = /** @type {HTMLInputElement} */ (element("ticked-only")).checked;
  for (const row of rows()) {
    row.hidden = !row.dataset.column?.toLowerCase().includes(wanted) || (tickedOnly && !isTicked(row));
  }
}

/** A step passes over the columns that are not used, since they have no place in the order. @param {HTMLElement} button */
function move(button) {
  const row = /** @type {HTMLElement} */ (button.closest("li"));
  const used = rows().filter((other) => other === row || isTicked(other));
  const top = button.getBoundingClientRect().top;
  if (button.dataset.move === "last") {
    row.parentElement?.append(row);
  } else {
    const up = button.dataset.move === "up";
    used[used.indexOf(row) + (up ? -1 : 1)]?.insertAdjacentElement(up ? "beforebegin" : "afterend", row);
    // The button stays under the pointer, for the next step.
    scrollBy(0, button.getBoundingClientRect().top - top);
    button.focus({ preventScroll: true });
  }
  choose();
}

/** Words have no order of their own, so they are listed for the user to arrange. @param {HTMLInputElement} box */
function offerLevels(box) {
  const levels = field(/** @type {Element} */ (box.closest("li")), "levels");
  if (levels) {
    levels.value = box.checked ? levels.value || (levels.dataset.words ?? "") : "";
  }
}

picker.addEventListener("change", () => {
  open(picker.files?.[0]).catch(complain);
  picker.value = "";
});

document.addEventListener("pointerdown", (event) => {
  dragged = /** @type {Element} */ (event.target).closest(".grip")?.closest("li") ?? null;
  dragged?.classList.add("dragged");
});

document.addEventListener("pointermove", ({ clientX, clientY }) => {
  const over = dragged && document.elementFromPoint(clientX, clientY)?.closest("#columns > li");
  if (dragged && over && over !== dragged) {
    const { top, height } = over.getBoundingClientRect();
    over.insertAdjacentElement(clientY < top + height / 2 ? "beforebegin" : "afterend", dragged);
  }
});

for (const end of ["pointerup", "pointercancel"]) {
  document.addEventListener(end, () => {
    if (dragged) {
      dragged.classList.remove("dragged");
      dragged = null;
      choose();
    }
  });
}

// Without this, a browser takes no dropped file.
document.addEventListener("dragover", (event) => event.preventDefault());

document.addEventListener("drop", (event) => {
  event.preventDefault();
  open(event.dataTransfer?.files[0]).catch(complain);
});

document.addEventListener("click", (event) => {
  const button = /** @type {Element} */ (event.target).closest("button");
  if (button?.dataset.move) {
    move(button);
  } else if (button?.dataset.tick !== undefined) {
    for (const box of document.querySelectorAll('#columns > li:not([hidden]) [name="used"]')) {
      /** @type {HTMLInputElement} */ (box).checked = button.dataset.tick !== "";
    }
    choose();
  } else if (button?.dataset.remedy) {
    act({ action: "remedy", options: button.dataset.remedy });
  } else if (button?.id === "add-run") {
    const run = /** @type {Element} */ (button.previousElementSibling?.cloneNode(true));
    for (const control of run.querySelectorAll("input, select")) {
      /** @type {HTMLInputElement} */ (control).value = "";
    }
    button.before(run);
  }
});

form?.addEventListener("input", (event) => {
  if (/** @type {Element} */ (event.target).matches("#find, #ticked-only")) {
    filter();
  }
});

form?.addEventListener("change", (event) => {
  const control = /** @type {HTMLInputElement} */ (event.target);
  if (control.name === "ordinal") {
    offerLevels(control);
  }
  if (control.name) {
    choose();
  }
});

// Enter ends what is typed in a field, and does not start to learn.
form?.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target instanceof HTMLInputElement) {
    event.preventDefault();
    event.target.blur();
    event.target.focus();
  }
});

form?.addEventListener("submit", () => {
  if (mayReplaceModel()) {
    changedAgain = false;
    act({ action: "learn", ...choices() });
  }
});

listeners.push((update) => {
  if (awaitingModel && update.learnt) {
    go("./");
  }
  awaitingModel = update.searching;
});
