// A web host that knows nothing of Galloper, and has the site in a sub-folder.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname } from "node:path";

const FOLDER = "/club/galloper/";
const SITE = new URL("../../target/web/", import.meta.url);
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** Its `edits` have a function for any file whose text is to be changed, by the file's name. */
export async function serve() {
  const host = { edits: {}, asked: [] };
  const server = createServer(async (request, response) => {
    host.asked.push(request.url);
    const name = request.url === FOLDER ? "index.html" : basename(request.url);
    const file = request.url.startsWith(FOLDER) && (await readFile(new URL(name, SITE)).catch(() => {}));
    if (!file) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" });
    response.end(host.edits[name]?.(`${file}`) ?? file);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  host.address = `http://127.0.0.1:${server.address().port}${FOLDER}`;
  host.close = () => server.close().closeAllConnections();
  return host;
}
