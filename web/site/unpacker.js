// Unpacks the program, in a worker, so that the page stays live and the memory is given back.

import init, { unpack } from "./unpack.js";

onmessage = async ({ data: packed }) => {
  try {
    await init();
    const program = unpack(new Uint8Array(packed));
    postMessage({ program }, [program.buffer]);
  } catch (error) {
    postMessage({ fault: error.message });
  }
};
