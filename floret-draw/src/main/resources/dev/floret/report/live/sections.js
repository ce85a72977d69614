// Puts what Floret sends in its place.

const message = element("message");

/** @param {string} id */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** Says why something that the user asked for was not done. @param {string} text empty for nothing */
export function say(text) {
  message.textContent = text.charAt(0).toUpperCase() + text.slice(1);
  message.hidden = text === "";
}

/**
 * Puts in new sections, but keeps what the user has opened, ticked and focused.
 * @param {Record<string, string>} sections
 */
export function replace(sections) {
  const focused = document.activeElement;
  for (const [id, html] of Object.entries(sections)) {
    const section = document.getElementById(id);
    const heldFocus = section?.contains(focused);
    if (section && refill(section, html) && heldFocus) {
      [document.getElementById(focused?.id ?? ""), ...section.querySelectorAll("button")]
        .find((control) => control?.checkVisibility() && !control.matches(":disabled"))
        ?.focus({ preventScroll: true });
    }
  }
}

/** @param {Element} details */
function nameOf(details) {
  const summary = details.querySelector("summary");
  return details.id || (summary?.querySelector("h3") ?? summary)?.textContent;
}

/**
 * A section that is as it should be is left alone, since the user may be halfway through a click on it.
 * @param {HTMLElement} section @param {string} html @returns whether it changed
 */
function refill(section, html) {
  const fresh = /** @type {HTMLElement} */ (section.cloneNode());
  fresh.innerHTML = html;
  if (fresh.isEqualNode(section)) {
    return false;
  }
  const opened = new Set([...section.querySelectorAll("details[open]")].map(nameOf));
  const kept = [...section.querySelectorAll("[data-kept]")];
  section.replaceChildren(...fresh.childNodes);
  for (const details of section.querySelectorAll("details")) {
    details.open ||= opened.has(nameOf(details));
  }
  for (const control of kept) {
    document.getElementById(control.id)?.replaceWith(control);
  }
  return true;
}

// The bar wraps on a narrow screen, and the panel and the menus begin below it.
new ResizeObserver(([{ target }]) =>
  document.documentElement.style.setProperty("--toolbar", `${target.getBoundingClientRect().height}px`),
).observe(element("toolbar"));

message.addEventListener("click", () => say(""));
