// The canvas's controls and words, as elements that a screen reader or a tool can find and press.

import { request } from "./requests.js";

/** In milliseconds. An animation moves names in every frame, which nobody needs to hear of. */
const PAUSE = 100;
const container = document.getElementById("mirror");
const table = document.getElementById("table");
/** By id. Each is kept for as long as its control is, so that a screen reader keeps its place. */
let elements = new Map();
let controls = [];
let latest;
let timer;

let onFirstFrame;
export const firstFrame = new Promise((resolve) => (onFirstFrame = resolve));

export function mirror(text) {
  latest = text;
  timer ??= setTimeout(update, PAUSE);
}

function update() {
  timer = undefined;
  controls = JSON.parse(latest);
  const old = elements;
  elements = new Map(controls.map(({ id }) => [id, old.get(id) ?? create(id)]));
  for (const [id, element] of old) if (!elements.has(id)) element.remove();
  let next = container.firstChild;
  for (const control of controls) {
    const element = elements.get(control.id);
    describe(element, control);
    if (element === next) next = next.nextSibling;
    else container.insertBefore(element, next);
  }
  const focused = controls.find((control) => control.has_focus);
  set(table, "aria-activedescendant", focused && elements.get(focused.id).id);
  if (controls.length > 0) onFirstFrame();
}

function create(id) {
  const element = Object.assign(document.createElement("div"), { id: `control-${id}` });
  element.onclick = () => {
    request(element.role === "textbox" ? { focus: id } : { press: id });
    table.focus();
  };
  return element;
}

function describe(element, { role, label, value, is_enabled, is_on, place }) {
  const words = role === "textbox" ? (value ?? "") : [label, value].filter(Boolean).join(": ");
  if (element.textContent !== words) element.textContent = words;
  set(element, "role", role);
  set(element, "aria-label", role === "textbox" ? label : null);
  set(element, "aria-disabled", is_enabled ? null : true);
  set(element, role === "checkbox" ? "aria-checked" : "aria-pressed", is_on);
  const [left, top, width, height] = place.map((pixels) => `${pixels}px`);
  Object.assign(element.style, { left, top, width, height });
}

function set(element, attribute, value) {
  if (value == null) element.removeAttribute(attribute);
  else if (element.getAttribute(attribute) !== `${value}`) element.setAttribute(attribute, value);
}

const fields = () => controls.filter((control) => control.role === "textbox");

export const isTyping = () => fields().some((field) => field.has_focus);

export const isOverAField = (x, y) =>
  fields().some(({ place: [left, top, width, height] }) => {
    return x >= left && x <= left + width && y >= top && y <= top + height;
  });
