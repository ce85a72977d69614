// Menus that build conditions such as "age=25 to <30" or "A=x or B!=y", as the command line takes them.

import { element } from "./sections.js";

/** @typedef {{name: string, levels: string[]}} Variable */

const EACH_LEVEL = "each level";

/** What the page was told of the model. */
export const model = element("variables").dataset;

/** @type {Variable[]} */
export const variables = JSON.parse(model.variables ?? "[]");

/** @param {string} name */
export function levelsOf(name) {
  return variables.find((variable) => variable.name === name)?.levels ?? [];
}

/** @param {string[]} texts */
export function options(texts) {
  return texts.map((text) => new Option(text, text));
}

/** @param {string} kind @param {string} label @param {HTMLOptionElement[]} items */
function menu(kind, label, items) {
  const select = document.createElement("select");
  select.className = kind;
  select.ariaLabel = label;
  select.append(...items);
  return select;
}

/** @param {string} text @param {() => void} action */
function button(text, action) {
  const made = document.createElement("button");
  made.type = "button";
  made.textContent = text;
  made.addEventListener("click", action);
  return made;
}

/** @param {HTMLElement} list @param {string} name the variable to begin with */
function addCondition(list, name) {
  const { bare, exact, or, least } = list.dataset;
  const place = list.querySelectorAll(".condition").length;
  const row = document.createElement("div");
  const variable = menu("variable", "Variable", options(variables.map((each) => each.name)));
  const level = menu("level", "Level", []);
  const signs = [new Option("is", "="), ...(exact === undefined ? [new Option("is not", "!=")] : [])];
  const listLevels = () => {
    level.replaceChildren(
      ...options(levelsOf(variable.value)),
      ...(bare === undefined ? [] : [new Option(EACH_LEVEL, "")]),
    );
    level.selectedIndex = bare === undefined ? 0 : Math.min(1, level.length - 1);
  };
  row.className = "condition";
  variable.value = name;
  variable.addEventListener("change", listLevels);
  listLevels();
  row.append(menu("joint", "And or or", options(or === undefined ? ["and"] : ["and", "or"])));
  row.append(variable, menu("sign", "Relation", signs), level);
  if (place >= Number(least ?? 0)) {
    row.append(button("Remove", () => row.remove()));
  }
  list.lastElementChild?.before(row);
  return variable;
}

/** The texts of a list, which must all hold. An "or" binds a condition to the one above it. @param {Element} list */
export function conditions(list) {
  /** @type {string[]} */
  const texts = [];
  for (const row of list.querySelectorAll(".condition")) {
    const [joint, variable, sign, level] = [...row.querySelectorAll("select")].map((select) => select.value);
    const text = level === "" ? variable : variable + sign + level;
    texts.push(joint === "or" && texts.length > 0 ? `${texts.pop()} or ${text}` : text);
  }
  return texts;
}

for (const list of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".conditions"))) {
  const add = button("Add a condition", () => addCondition(list, variables[0].name).focus());
  add.className = "add";
  add.hidden = list.dataset.most === "1";
  list.append(add);
  if (list.dataset.least) {
    addCondition(list, model.outcome ?? "");
  }
}
