// Pan, zoom, hover and highlighting. Every number on the page comes from the library.

const MOST_ZOOM = 40;
const TIP_OFFSET = 14;
const EDGE_REACH = "9";

const tip = byId("tip");
const chosen = byId("chosen");

/** How each figure is zoomed, which outlasts its redrawing. @type {Map<string, d3.ZoomTransform>} */
const zooms = new Map();

/** The stage that is lit, or "". */
let litStage = "";

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {Event} event @param {string} selector @returns {HTMLElement | SVGElement | null} */
function closest(event, selector) {
  return event.target instanceof Element ? event.target.closest(selector) : null;
}

function litRow() {
  return document.querySelector(".stages .lit");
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
  chosen.hidden = stage === "";
  chosen.children[0].textContent = `Stage ${stage}${where ? ` · ${where}` : ""}`;
  byId("find-stage").hidden = !where;
}

/** @param {string} stage */
function choose(stage) {
  light(stage);
  document.dispatchEvent(new CustomEvent("stagechosen", { detail: stage }));
}

/** Swaps the browser's slow tooltips for the page's own, and gives thin edges room to be pointed at. @param {SVGSVGElement} picture */
function makePointable(picture) {
  for (const title of picture.querySelectorAll("title")) {
    const mark = /** @type {Element} */ (title.parentElement);
    mark.setAttribute(mark === picture ? "aria-label" : "data-tip", title.textContent ?? "");
    title.remove();
  }
  for (const edge of picture.querySelectorAll('path[data-level][fill="none"]')) {
    const reach = /** @type {Element} */ (edge.cloneNode());
    reach.setAttribute("stroke", "transparent");
    reach.setAttribute("stroke-width", EDGE_REACH);
    reach.removeAttribute("stroke-dasharray");
    picture.firstElementChild?.after(reach);
  }
}

/** @param {HTMLElement} figure @param {SVGSVGElement} picture */
function makeZoomable(figure, picture) {
  const viewport = d3.select(/** @type {HTMLElement} */ (picture.parentElement));
  /** @type {d3.ZoomBehavior<HTMLElement, unknown>} */
  const zoom = d3.zoom();
  zoom
    .scaleExtent([1, MOST_ZOOM])
    .wheelDelta((event) => -Math.max(-50, Math.min(50, event.deltaY)) / 100)
    .clickDistance(4)
    // A plain scroll, or one finger on a picture that fits, moves the page.
    .filter((event) =>
      event.type === "wheel"
        ? event.ctrlKey || event.metaKey
        : !event.button && (event.touches?.length > 1 || viewport.classed("zoomed")),
    )
    .constrain((transform, [, [width, height]]) =>
      d3.zoomIdentity
        .translate(
          Math.min(0, Math.max(width * (1 - transform.k), transform.x)),
          Math.min(0, Math.max(height * (1 - transform.k), transform.y)),
        )
        .scale(transform.k),
    )
    .on("zoom", ({ transform }) => {
      zooms.set(figure.id, transform);
      viewport.classed("zoomed", transform.k > 1);
      picture.style.transform = `translate(${transform.x}px, ${transform.y}px) scale(${transform.k})`;
    });
  viewport.call(zoom).on("dblclick.zoom", null);
  viewport.call(zoom.transform, zooms.get(figure.id) ?? d3.zoomIdentity);
  for (const button of figure.querySelectorAll("[data-zoom]")) {
    button.addEventListener("click", () => viewport.call(zoom.scaleBy, Number(button.getAttribute("data-zoom"))));
  }
}

function prepare() {
  for (const figure of document.querySelectorAll("figure:not([data-ready])")) {
    const picture = figure.querySelector("svg");
    if (figure instanceof HTMLElement && picture) {
      figure.dataset.ready = "";
      makePointable(picture);
      makeZoomable(figure, picture);
    }
  }
}

document.addEventListener("click", (event) => {
  const stage = closest(event, "[data-stage]")?.dataset.stage;
  if (stage !== undefined && !event.defaultPrevented) {
    choose(stage === litStage ? "" : stage);
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && litStage !== "") {
    choose("");
  }
});

document.addEventListener("pointermove", (event) => {
  // A node's number lies on top of the shape that has its tip.
  const marks = event.pointerType === "touch" ? [] : document.elementsFromPoint(event.clientX, event.clientY);
  const text = marks.find((mark) => mark.hasAttribute("data-tip"))?.getAttribute("data-tip");
  tip.hidden = !text;
  if (text) {
    tip.textContent = text;
    tip.style.left = `${Math.min(event.clientX + TIP_OFFSET, innerWidth - tip.offsetWidth - TIP_OFFSET)}px`;
    tip.style.top = `${event.clientY + TIP_OFFSET}px`;
  }
});

document.addEventListener("sectionschanged", (event) => {
  tip.hidden = true;
  prepare();
  light(/** @type {CustomEvent<string | null>} */ (event).detail ?? litStage);
});

byId("clear-stage").addEventListener("click", () => choose(""));

byId("find-stage").addEventListener("click", () => {
  litRow()?.closest("details")?.setAttribute("open", "");
  litRow()?.scrollIntoView({ block: "center" });
});

addEventListener("beforeprint", () => {
  for (const details of document.querySelectorAll("details")) {
    details.open = true;
  }
  for (const fit of document.querySelectorAll('[data-zoom="0"]')) {
    /** @type {HTMLElement} */ (fit).click();
  }
});

prepare();
