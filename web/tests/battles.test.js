import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { club, desktop } from "./player.js";

test("a lesson is played to its end from a link", async (t) => {
  const player = await (await club(t)).open("#learn=killer-beads");
  await player.hurry();
  await player.playUntil("What you have learnt");
  assert.ok(!(await player.shows("To learn: ")));
});

test("a solo battle is as it was after a reload, and its download opens on the desktop", async (t) => {
  const { open } = await club(t);
  const player = await open("#play=zlett&seed=7&players=human,marshal:20");
  await player.hurry();
  await player.playUntil("Bound 2 of");
  const before = readFileSync(await player.download("Game", "Save…"), "utf8");

  await player.reload();
  await player.click("Continue");
  assert.equal(readFileSync(await player.download("Game", "Save…"), "utf8"), before);
  await player.playUntil("Review the battle");
  const finished = await player.download("Look at the table", "Game", "Save…");
  assert.match(readFileSync(finished, "utf8"), /over: true/);
  assert.match(desktop("report", finished), /The Town of Zlett/);
});

test("a seed gives the same battle as on the desktop, under every rule set", async (t) => {
  const { open, folder } = await club(t);
  for (const battle of ["simgrad", "crossroads", "key-bridge", "zlett", "cheriton"]) {
    const player = await open(`#play=${battle}&seed=5&players=colonel,colonel`, { isBusy: true });
    await player.click("To the result");
    const here = await player.download("Look at the table", "Game", "Save…");
    const there = join(folder, "desktop.ron");
    desktop("simulate", battle, "--seed", "5", "--games", "1", "--save", there);
    assert.ok(desktop("report", here) === desktop("report", there), battle);
    await player.page.close();
  }
});

test("a battle from the desktop opens in the browser", async (t) => {
  const { open, folder } = await club(t);
  const save = join(folder, "from the desktop.ron");
  desktop("simulate", "cheriton", "--seed", "2", "--games", "1", "--save", save);
  const player = await open();
  await player.upload(save, "Open…");
  await player.waitFor("Review the battle");
  assert.equal(readFileSync(await player.download("Battle report…"), "utf8"), desktop("report", save));
});

test("a link that names no battle says so, as text", async (t) => {
  const player = await (await club(t)).open("#play=<b>waterloo</b>");
  assert.ok(await player.shows('There is no battle called "<b>waterloo</b>"'));
  assert.equal(await player.page.locator("b").count(), 0);
});

test("the lab plays a series, and is worked through the page's own elements", async (t) => {
  const player = await (await club(t)).open();
  for (const name of ["Lab", "100", "Play the battles"]) {
    await player.page.getByRole("button", { name, exact: true }).dispatchEvent("click");
    await player.settle();
  }
  assert.ok(await player.shows("100 battles from seed 1"));
});
