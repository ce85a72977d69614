// Lights a stage up, and finds and opens variables. Every number on the page comes from the library.

const MOST_LISTED = 40;
/** In letters: about a page. */
const LONGEST_PRINTED_FOLD = 4000;

const chosen = byId("chosen");

/** The stage that is lit, or "". */
let litStage = "";
let listsAll = false;

/** The folds that were opened only to be printed. @type {HTMLDetailsElement[]} */
let openedForPrint = [];

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {Event} event @param {string} selector @returns {HTMLElement | SVGElement | null} */
function closest(event, selector) {
  return event.target instanceof Element ? event.target.closest(selector) : null;
}

/** @param {string} selector */
function allDetails(selector) {
  return /** @type {HTMLDetailsElement[]} */ ([...document.querySelectorAll(selector)]);
}

/** Puts in the body of a variable that came packed. @param {Element} entry */
async function unpack(entry) {
  const body = entry.querySelector(":scope > [data-packed]");
  if (body) {
    const bytes = Uint8Array.from(atob(body.getAttribute("data-packed") ?? ""), (letter) => letter.charCodeAt(0));
    const html = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
    if (body.hasAttribute("data-packed")) {
      body.removeAttribute("data-packed");
      body.innerHTML = html;
      document.dispatchEvent(new CustomEvent("sectionschanged"));
    }
  }
}

/** Opens a variable, even one that the search hides, and goes to a part of it. @param {HTMLDetailsElement | undefined} entry @param {string} part */
async function reveal(entry, part) {
  if (entry) {
    entry.hidden = false;
    entry.dataset.revealed = "";
    entry.open = true;
    await unpack(entry);
    const target = /** @type {HTMLElement | null} */ (entry.querySelector(part));
    target?.scrollIntoView({ block: "center" });
    target?.focus({ preventScroll: true });
  }
}

/** Text as it is searched, without case or accents. @param {string} text */
function plain(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();
}

function listVariables() {
  const search = document.getElementById("find-variable");
  if (!(search instanceof HTMLInputElement)) {
    return;
  }
  const entries = allDetails(".listed > details");
  const found = entries.filter((entry) => plain(entry.dataset.name ?? "").includes(plain(search.value)));
  const shown = new Set(found.filter((entry, place) => listsAll || place < MOST_LISTED || entry.open));
  for (const entry of entries) {
    entry.hidden = !shown.has(entry) && !(entry.open && entry.hasAttribute("data-revealed"));
  }
  byId("found").textContent = shown.size < entries.length ? `${shown.size} of ${entries.length} are listed.` : "";
  byId("list-all").hidden = shown.size === found.length;
}

function litRow() {
  return document.querySelector(".stages .lit");
}

/** The variable of the lit stage, whose rows may still be packed. Its name may hold a colon too. */
function litVariable() {
  return (
    litRow()?.closest("details") ??
    allDetails(".variable:has(> [data-packed])")
      .filter((entry) => litStage.startsWith(`${entry.dataset.name}:`))
      .sort((one, other) => (other.dataset.name ?? "").length - (one.dataset.name ?? "").length)[0]
  );
}

/** @param {string} stage */
function light(stage) {
  litStage = stage;
  for (const mark of document.querySelectorAll("[data-stage]")) {
    mark.classList.toggle("lit", mark.getAttribute("data-stage") === stage);
  }
  for (const picture of document.querySelectorAll(".viewport svg")) {
    picture.classList.toggle("dimmed", picture.querySelector(".lit") !== null);
  }
  const where = litRow()?.querySelector(".contexts")?.textContent;
  const more = litRow()?.querySelector(".where summary")?.textContent;
  chosen.hidden = stage === "";
  chosen.children[0].textContent = `Stage ${stage}${where ? ` · ${where}` : ""}${more ? `(${more})` : ""}`;
  byId("find-stage").hidden = !where;
  const entry = litVariable();
  if (entry && !where) {
    unpack(entry);
  }
}

/** @param {string} stage */
function choose(stage) {
  light(stage);
  document.dispatchEvent(new CustomEvent("stagechosen", { detail: stage }));
}

document.addEventListener("click", (event) => {
  const stage = closest(event, "[data-stage]")?.dataset.stage;
  const name = closest(event, "[data-open]")?.dataset.open;
  if (stage !== undefined && !event.defaultPrevented && !closest(event, "summary")) {
    choose(stage === litStage ? "" : stage);
  } else if (name !== undefined) {
    reveal(
      allDetails(".variable").find((entry) => entry.dataset.name === name),
      "summary",
    );
  } else if (closest(event, "#list-all")) {
    listsAll = true;
    listVariables();
  }
});

document.addEventListener("input", (event) => {
  if (closest(event, "#find-variable")) {
    for (const entry of allDetails("[data-revealed]")) {
      entry.removeAttribute("data-revealed");
    }
    listVariables();
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && litStage !== "") {
    choose("");
  } else if (event.key === "Enter" && event.target instanceof HTMLInputElement && event.target.id === "find-variable") {
    const found = allDetails(".listed > details:not([hidden])");
    const wanted = plain(event.target.value);
    event.preventDefault();
    reveal(found.find((entry) => plain(entry.dataset.name ?? "") === wanted) ?? found[0], "summary");
  }
});

// This event does not bubble.
document.addEventListener(
  "toggle",
  ({ target }) => target instanceof HTMLDetailsElement && target.open && unpack(target),
  { capture: true },
);

document.addEventListener("sectionschanged", (event) => {
  listVariables();
  light(/** @type {CustomEvent<string | null>} */ (event).detail ?? litStage);
});

byId("clear-stage").addEventListener("click", () => choose(""));

byId("find-stage").addEventListener("click", () => reveal(litVariable(), ".stages .lit .swatch"));

addEventListener("beforeprint", () => {
  openedForPrint = allDetails(".fold:not([open])").filter((fold) => fold.textContent.length <= LONGEST_PRINTED_FOLD);
  for (const fold of openedForPrint) {
    fold.open = true;
  }
});

addEventListener("afterprint", () => {
  for (const fold of openedForPrint) {
    fold.open = false;
  }
});

listVariables();
