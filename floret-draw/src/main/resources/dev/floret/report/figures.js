// Zooms and pans the pictures, and lets a pointer or the keyboard reach their marks.
// A picture that is larger than its frame scrolls there, so the browser itself pans it by key, wheel and finger.

const MOST_ZOOM = 8;
const ZOOM_OF_KEYS = new Map(Object.entries({ "+": 1.5, "=": 1.5, "-": 0.667, 0: 0 }));
const STEP_OF_KEYS = new Map(Object.entries({ ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }));
const LEAST_DRAG = 4;
const TIP_OFFSET = 14;
const EDGE_REACH = "9";
const NODES = "path[data-stage]:not([data-level])";

const tip = /** @type {HTMLElement} */ (document.getElementById("tip"));

/** How each figure was left, which outlasts its redrawing. @type {Map<string, {zoom: number, left: number, top: number}>} */
const views = new Map();

/** @param {string | null | undefined} text @param {number} x @param {number} y */
function showTip(text, x = 0, y = 0) {
  tip.hidden = !text;
  if (text) {
    tip.textContent = text;
    tip.style.left = `${Math.max(0, Math.min(x + TIP_OFFSET, innerWidth - tip.offsetWidth - TIP_OFFSET))}px`;
    tip.style.top = `${y + TIP_OFFSET}px`;
  }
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

/** The nodes are one stop for Tab, and the arrow keys go through them. @param {SVGSVGElement} picture */
function makeFocusable(picture) {
  const nodes = /** @type {SVGElement[]} */ ([...picture.querySelectorAll(NODES)]);
  nodes.forEach((node, place) => {
    picture.role = "group";
    node.role = "button";
    node.ariaLabel = node.dataset.tip ?? `Stage ${node.dataset.stage}`;
    node.tabIndex = place === 0 ? 0 : -1;
  });
  picture.parentElement?.addEventListener("keydown", (event) => {
    const node = /** @type {SVGElement} */ (event.target);
    const step = STEP_OF_KEYS.get(event.key);
    if (!nodes.includes(node)) {
      return;
    }
    if (step) {
      event.preventDefault();
      const next = nodes.at((nodes.indexOf(node) + step) % nodes.length) ?? node;
      node.tabIndex = -1;
      next.tabIndex = 0;
      next.focus();
    } else if (event.key === "Enter" || event.key === " ") {
      event.preventDefault();
      node.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
    }
  });
}

/** @param {HTMLElement} viewport */
function makeDraggable(viewport) {
  let moved = 0;
  viewport.addEventListener("pointerdown", () => {
    moved = 0;
  });
  viewport.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse" && event.buttons === 1) {
      moved += Math.hypot(event.movementX, event.movementY);
      viewport.scrollBy(-event.movementX, -event.movementY);
    }
  });
  const endDrag = (/** @type {MouseEvent} */ click) =>
    moved > LEAST_DRAG && click.detail > 0 && click.stopPropagation();
  viewport.addEventListener("click", endDrag, { capture: true });
}

/** How far to scroll to the first node, since the top left corner of a tall tree is empty. @param {HTMLElement} viewport */
function topOfStart(viewport) {
  const depth =
    (viewport.querySelector(NODES)?.getBoundingClientRect().bottom ?? 0) - viewport.getBoundingClientRect().top;
  return depth > viewport.clientHeight ? depth - viewport.clientHeight / 2 : 0;
}

/** @param {HTMLElement} figure @param {HTMLElement} viewport @param {SVGSVGElement} picture */
function makeZoomable(figure, viewport, picture) {
  // A picture of other variables is another picture, though it takes the same place.
  const variables = [...picture.querySelectorAll("[data-variable]")].map((mark) => mark.getAttribute("data-variable"));
  const key = JSON.stringify([figure.id, ...[...new Set(variables)].sort()]);
  const view = views.get(key) ?? { zoom: 1, left: 0, top: topOfStart(viewport) };
  views.set(key, view);

  /** By a factor about a point of the viewport; 0 fits the whole picture in. @param {number} factor */
  function zoomBy(factor, x = viewport.clientWidth / 2, y = viewport.clientHeight / 2) {
    const frame = viewport.getBoundingClientRect();
    const before = picture.getBoundingClientRect();
    const tallest = Number.parseFloat(getComputedStyle(viewport).maxHeight);
    const fit = Math.min(1, view.zoom * Math.min(frame.width / before.width, tallest / before.height));
    view.zoom = Math.max(fit, Math.min(MOST_ZOOM, view.zoom * factor));
    viewport.style.setProperty("--zoom", String(view.zoom));
    const after = picture.getBoundingClientRect();
    const growth = after.width / before.width;
    viewport.scrollBy(
      after.left + growth * (frame.left + x - before.left) - (frame.left + x),
      after.top + growth * (frame.top + y - before.top) - (frame.top + y),
    );
  }

  viewport.style.setProperty("--zoom", String(view.zoom));
  viewport.scrollTo(view.left, view.top);
  viewport.addEventListener("scroll", () =>
    Object.assign(view, { left: viewport.scrollLeft, top: viewport.scrollTop }),
  );
  viewport.addEventListener(
    "wheel",
    (event) => {
      // A pinch on a trackpad comes as this too.
      if (event.ctrlKey || event.metaKey) {
        event.preventDefault();
        const frame = viewport.getBoundingClientRect();
        zoomBy(2 ** (-Math.max(-50, Math.min(50, event.deltaY)) / 100), event.x - frame.left, event.y - frame.top);
      }
    },
    { passive: false },
  );
  figure.addEventListener("keydown", (event) => {
    const factor = ZOOM_OF_KEYS.get(event.key);
    if (factor !== undefined && !event.ctrlKey && !event.metaKey) {
      zoomBy(factor);
    }
  });
  for (const button of figure.querySelectorAll("[data-zoom]")) {
    button.addEventListener("click", () => zoomBy(Number(button.getAttribute("data-zoom"))));
  }
}

/** Says so when a part of a picture is out of sight. */
const overflows = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    const viewport = /** @type {HTMLElement} */ (target.closest(".viewport") ?? target);
    const hides = viewport.scrollWidth > viewport.clientWidth + 1 || viewport.scrollHeight > viewport.clientHeight + 1;
    viewport.classList.toggle("hides", hides);
    viewport.parentElement?.querySelector(".hint")?.replaceChildren(hides ? "Scroll or drag for the rest" : "");
  }
});

function prepare() {
  showTip("");
  for (const figure of document.querySelectorAll("figure[id]:not([data-ready])")) {
    const picture = figure.querySelector("svg");
    if (figure instanceof HTMLElement && picture?.parentElement) {
      figure.dataset.ready = "";
      makePointable(picture);
      makeFocusable(picture);
      makeDraggable(picture.parentElement);
      makeZoomable(figure, picture.parentElement, picture);
      overflows.observe(picture);
      overflows.observe(picture.parentElement);
    }
  }
}

document.addEventListener("pointermove", (event) => {
  // A node's number lies on top of the shape that has its tip.
  const marks = event.pointerType === "touch" ? [] : document.elementsFromPoint(event.clientX, event.clientY);
  showTip(marks.find((mark) => mark.hasAttribute("data-tip"))?.getAttribute("data-tip"), event.x, event.y);
});

document.addEventListener("focusin", ({ target }) => {
  if (target instanceof Element && target.matches(":focus-visible")) {
    const place = target.getBoundingClientRect();
    showTip(target.matches(NODES) ? target.ariaLabel : "", place.right, place.top);
  }
});

document.addEventListener("sectionschanged", prepare);

prepare();
