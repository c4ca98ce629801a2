// Loads the program and the player's files, and starts Galloper on whatever the link names.

import { programSize } from "./build.js";
import { openDisk } from "./disk.js";
import { listenForDrops } from "./files.js";
import init, { start } from "./galloper.js";
import { listenForInput } from "./input.js";
import { firstFrame } from "./mirror.js";
import { tellOfACrash } from "./notices.js";
import { workOffline } from "./offline.js";
import { warnOfUnkeptWork } from "./unkept.js";

const [loading, status, progress, table] = ["loading", "status", "progress", "table"].map((id) =>
  document.getElementById(id),
);

// It comes packed, so that the download is as small from any web host.
async function fetchProgram() {
  const response = await fetch("galloper.bin");
  if (!response.ok) throw new Error(`the web host answered ${response.status}`);
  progress.max = programSize;
  progress.value = 0;
  const counter = new TransformStream({
    transform(chunk, onward) {
      progress.value += chunk.length;
      onward.enqueue(chunk);
    },
  });
  return unpack(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
}

function unpack(packed) {
  const unpacker = new Worker("unpacker.js", { type: "module" });
  const unpacking = new Promise((resolve, reject) => {
    unpacker.onmessage = ({ data }) => (data.program ? resolve(data.program) : reject(new Error(data.fault)));
    unpacker.onerror = () => reject(new Error("its unpacker is missing"));
    unpacker.postMessage(packed, [packed]);
  });
  return unpacking.finally(() => unpacker.terminate());
}

// A link is followed once. After a reload the title screen offers to continue the battle.
function takeLink() {
  const link = new URLSearchParams(location.hash.slice(1));
  history.replaceState(null, "", location.pathname + location.search);
  addEventListener("hashchange", () => location.reload());
  return [[...link.keys()], [...link.values()]];
}

function hasWebGl2() {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return Boolean(context);
}

function giveUp(words) {
  status.textContent = words;
  progress.hidden = true;
}

async function main() {
  if (!hasWebGl2()) {
    return giveUp(
      "This browser has no WebGL 2, which Galloper needs to draw the table. " +
        "Turn on graphics acceleration in its settings, or try another browser.",
    );
  }
  warnOfUnkeptWork();
  await Promise.all([init({ module_or_path: fetchProgram() }), openDisk()]);
  listenForInput(table);
  listenForDrops();
  table.addEventListener("webglcontextlost", () => tellOfACrash("The graphics were taken away"));
  start(...takeLink());
  await firstFrame;
  loading.hidden = true;
  table.focus();
  performance.mark("first frame");
  workOffline();
}

main().catch((error) => giveUp(`Galloper cannot be loaded: ${error.message}. Reload to try again.`));
