import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { club } from "./player.js";

const TABLET = { hasTouch: true };

/** Puts fingers down at the first of each one's places, and lifts them from the last. */
async function gesture(player, ways, { held = 0 } = {}) {
  const screen = await player.page.context().newCDPSession(player.page);
  const touch = (type, step) => {
    const touchPoints = ways.map((way, id) => ({ id, x: way[step].x, y: way[step].y }));
    return screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  };
  await touch("touchStart", 0);
  await setTimeout(held);
  for (let step = 1; step < ways[0].length; step += 1) await touch("touchMove", step);
  await player.settle();
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await player.settle();
}

const along = (from, across, down) =>
  [0, 0.5, 1].map((share) => ({ x: from.x + across * share, y: from.y + down * share }));

test("a whole battle is played by touch", async (t) => {
  const player = await (await club(t, TABLET)).open("#play=zlett&seed=3");
  await player.hurry();
  const unit = await player.find("Globb's 5th");

  await gesture(player, [[unit]], { held: 1500 });
  assert.ok(await player.shows("from its general"), "a long press shows a unit's particulars");
  assert.ok(!(await player.offers("Undo")));

  await gesture(player, [along(unit, 0, -40)]);
  assert.ok(await player.offers("Undo"), "a drag plots a move");

  const gap = async () => (await player.find("Globb's 5th")).y - (await player.find("Objective: The market cross")).y;
  const [before, middle] = [await gap(), { x: unit.x, y: unit.y - 100 }];
  const fingers = [-1, 1].map((way) => along({ ...middle, x: middle.x + 50 * way }, 15 * way, 0));
  await gesture(player, fingers);
  assert.ok(Math.abs((await gap()) / before - 1.3) < 0.1, "a pinch zooms");

  await player.playUntil("Review the battle");
});

test("a field that is tapped takes what is typed on the screen", async (t) => {
  const player = await (await club(t, TABLET)).open();
  await player.click("Lab", "Seed of the series");
  await player.page.keyboard.insertText("99x");
  await player.page.keyboard.press("Backspace");
  await player.settle();
  assert.equal(await player.page.getByRole("textbox", { name: "Seed of the series" }).textContent(), "199");
});
