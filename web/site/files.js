// Uploads, drops and downloads.

import { read, write } from "./disk.js";
import { notify } from "./notices.js";
import { wake } from "./requests.js";

/** In megabytes. No file that Galloper reads may be larger. */
const LARGEST_FILE = 200;
const uploads = [];

async function upload(chosen) {
  try {
    const paths = await Promise.all([...chosen].map(copyIn));
    uploads.push(...paths);
    wake();
  } catch (error) {
    notify("upload", "alert", `It cannot be opened: ${error.message}`);
  }
}

async function copyIn(file) {
  if (file.size > LARGEST_FILE * 2 ** 20) {
    throw new Error(`${file.name} is larger than ${LARGEST_FILE} MB.`);
  }
  const path = `/uploads/${file.name}`;
  write(path, new Uint8Array(await file.arrayBuffer()));
  return path;
}

export const takeUploads = () => uploads.splice(0);

export function askForFiles(accept) {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  // A tablet greys out files with an extension that it does not know, such as `.ron`.
  if (!matchMedia("(pointer: coarse)").matches) input.accept = accept;
  input.onchange = () => upload(input.files);
  input.click();
}

export function listenForDrops() {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    upload(event.dataTransfer.files);
  });
}

export function download(path) {
  const href = URL.createObjectURL(new Blob([read(path)], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: path.split("/").at(-1) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
