// Tells the player when the browser will not keep his work, and asks before a tab is closed on it.

import { home, isAllKept, paths, storage, written } from "./disk.js";
import { download } from "./files.js";
import { dismiss, notify } from "./notices.js";

function downloadTheBattle() {
  const autosaves = paths().filter((path) => path.startsWith(`${home()}/autosaves/`));
  const newest = autosaves.sort((one, other) => written(one) - written(other)).at(-1);
  if (newest) download(newest);
  else notify("battle", "status", "No battle has been begun. Save as… downloads a scenario.");
}

export function warnOfUnkeptWork() {
  let isWarned = false;
  storage.addEventListener("refused", ({ error }) => {
    if (isWarned) return;
    isWarned = true;
    const cause =
      error?.name === "QuotaExceededError"
        ? "This browser's storage is full. Deleting old battles on the title screen makes room."
        : "This browser refuses to store anything for Galloper.";
    const words = `${cause} You can play on, but what you do not download is lost when this tab closes.`;
    notify("storage", "alert", words, { "Download the battle": downloadTheBattle });
  });
  storage.addEventListener("kept", () => {
    isWarned = false;
    dismiss("storage");
  });
  // Otherwise a browser that is short of room may clear what has been kept.
  storage.addEventListener("kept", () => navigator.storage?.persist?.(), { once: true });
  addEventListener("beforeunload", (event) => {
    if (!isAllKept()) event.preventDefault();
  });
}
