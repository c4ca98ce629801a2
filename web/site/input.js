// Which keys and gestures are Galloper's and which are the browser's, and typing on a tablet.

import { isOverAField, isTyping } from "./mirror.js";
import { notify } from "./notices.js";
import { request } from "./requests.js";

/** With Ctrl or Command. The browser keeps the rest, among them those that zoom and reload. */
const SHORTCUTS = ["a", "o", "s", "y", "z"];

export const isAMac = () => /Mac|iPad|iPhone/.test(navigator.platform);

function isOurs({ key, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey) return !altKey && SHORTCUTS.includes(key.toLowerCase());
  return !altKey && (key === "F1" || !/^F\d/.test(key));
}

export async function readClipboard() {
  try {
    request({ paste: await navigator.clipboard.readText() });
  } catch {
    notify("paste", "status", "This browser does not let the page read the clipboard. Press Ctrl+V.");
  }
}

export function listenForInput(table) {
  const first = { capture: true, passive: false };
  const onKey = (event) => {
    if (event.target !== table) return;
    // The browser follows Ctrl+V with the text, and needs no permission to.
    if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "v") event.stopPropagation();
    else if (isOurs(event)) event.preventDefault();
  };
  // A pinch on a trackpad comes as a wheel with Ctrl held.
  const onWheel = (event) => {
    event.preventDefault();
    if (!event.ctrlKey) return;
    event.stopPropagation();
    request({ zoom: Math.exp(Math.min(Math.max(-event.deltaY, -30), 30) / 100) });
  };
  addEventListener("keydown", onKey, first);
  addEventListener("wheel", onWheel, first);
  addEventListener("paste", (event) => {
    event.preventDefault();
    request({ paste: event.clipboardData.getData("text") });
  });
  table.addEventListener("contextmenu", (event) => event.preventDefault());
  listenForTyping(table, document.getElementById("keyboard"));
}

// A tablet brings its keyboard up only for a field of the page's own, and only as it is tapped.
function listenForTyping(table, keyboard) {
  // There is always something in the field, or Backspace would not be reported.
  let typed;
  const clear = () => (typed = keyboard.value = " ".repeat(100));
  table.addEventListener("touchend", (event) => {
    const { clientX, clientY } = event.changedTouches[0];
    if (!isOverAField(clientX, clientY)) return table.focus();
    event.preventDefault();
    clear();
    keyboard.focus();
  });
  // Such a keyboard may rewrite a whole word, so the change is found by comparing.
  keyboard.addEventListener("input", () => {
    const [before, after] = [[...typed], [...keyboard.value]];
    let same = 0;
    while (same < before.length && before[same] === after[same]) same += 1;
    for (const _ of before.slice(same)) request({ key: "Backspace" });
    if (same < after.length) request({ text: after.slice(same).join("") });
    typed = keyboard.value;
  });
  keyboard.addEventListener("keydown", ({ key }) => {
    if (key === "Enter") request({ key });
    if (key === "Enter" || !isTyping()) table.focus();
  });
}
