import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { club, desktop } from "./player.js";

const untilItIsKept = (page) => page.evaluate(() => navigator.serviceWorker.ready);

test("after one visit it works offline, and takes up a new version with the battle kept", async (t) => {
  const { open, host, context } = await club(t);
  const player = await open("#play=zlett&seed=7");
  await player.answer();
  await untilItIsKept(player.page);
  assert.ok(!host.asked.some((address) => address.includes("zlett")), "the link is sent nowhere");

  await context.setOffline(true);
  await player.reload();
  assert.ok(await player.offers("Continue"));

  await context.setOffline(false);
  host.edits["worker.js"] = (text) => text.replace('VERSION = "', 'VERSION = "new ');
  host.edits["index.html"] = (text) => text.replace("<html ", '<html class="new" ');
  await player.page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await player.page.getByRole("button", { name: "Use it now" }).click();
  await player.page.locator("html.new").waitFor();
  assert.ok(await (await player.waitForTheTable()).offers("Continue"));
});

test("two tabs that play on from one autosave each keep their own battle", async (t) => {
  const { open } = await club(t);
  const first = await open("#play=zlett&seed=7");
  await first.hurry();
  await first.answer();
  const second = await (await open()).click("Continue");
  for (const player of [first, second]) {
    await player.page.bringToFront();
    await player.answer();
  }
  await Promise.all([first.page.close(), second.page.close()]);
  const later = await (await open()).click("Earlier battles");
  assert.equal((await later.words()).filter((words) => words.startsWith("Take up")).length, 2);
});

test("when storage is full the player is told, and can download the battle", async (t) => {
  const { open, host, context, folder } = await club(t);
  const blank = await context.newPage();
  const origin = new URL(host.address).origin;
  await (await context.newCDPSession(blank)).send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  const player = await open("#play=zlett&seed=7");
  await player.answer();
  assert.match(await player.page.getByRole("alert").textContent(), /storage is full/);
  const downloading = player.page.waitForEvent("download");
  await player.page.getByRole("button", { name: "Download the battle" }).click();
  const save = join(folder, "rescued.ron");
  await (await downloading).saveAs(save);
  assert.match(desktop("report", save), /The Town of Zlett/);
});

test("a scenario that is uploaded is among the player's own from then on", async (t) => {
  const { open, folder } = await club(t);
  const scenario = join(folder, "mine.ron");
  writeFileSync(scenario, desktop("show", "zlett").replaceAll("The Town of Zlett", "Our Club Night"));
  const player = await open();
  await player.upload(scenario, "Open…");
  await player.waitFor("Begin the battle");
  await player.reload();
  await player.click("Edit Our Club Night");
  assert.match(desktop("check", await player.download("Save as…")), /Our Club Night/);
});

test("a download that is damaged is not run, and the page says so", async (t) => {
  const { context, host } = await club(t);
  const page = await context.newPage();
  await page.route("**/galloper.bin", (route) => route.fulfill({ body: "<html>Not found</html>" }));
  await page.goto(host.address);
  await page.getByText("Galloper cannot be loaded").waitFor();
});

test("a browser with no WebGL 2 is told so", async (t) => {
  const { context, host } = await club(t);
  const page = await context.newPage();
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.goto(host.address);
  await page.getByText("This browser has no WebGL 2").waitFor();
  assert.ok(!host.asked.some((address) => address.endsWith("galloper.bin")));
});
