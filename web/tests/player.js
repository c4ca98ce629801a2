// Plays the site as a person would, finding things by the labels that a screen reader is given.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { serve } from "./host.js";

/** Fewer pixels are quicker to draw, and show that places do not depend on the scale. */
const SCALE = 0.5;
const SCREEN = { viewport: { width: 1100, height: 640 }, deviceScaleFactor: SCALE };
/** The first row of the prompt bar is below this. */
const PROMPT = 500;
const POINTER = "Where the guide is pointing";
const PATIENCE = 120_000;
const MOST_ANSWERS = 400;

const which = (program) => execFileSync("which", [program], { encoding: "utf8" }).trim();

/** Runs the desktop's Galloper, and returns what it prints. */
export const desktop = (...words) =>
  execFileSync(process.env.GALLOPER ?? "galloper", words, { encoding: "utf8", maxBuffer: 2 ** 26 });

/** A host, a browser with a new profile, and a folder, all of which last as long as one test. */
export async function club(test, options = {}) {
  const browser = await chromium.launch({
    executablePath: which(process.env.CHROMIUM ?? "chromium"),
    // Mesa draws in software three times as fast as Chromium's own SwiftShader.
    args: ["--use-angle=gl-egl", "--ignore-gpu-blocklist", "--enable-gpu", `--force-device-scale-factor=${SCALE}`],
  });
  const [host, context] = await Promise.all([serve(), browser.newContext({ ...SCREEN, ...options })]);
  const folder = mkdtempSync(join(tmpdir(), "galloper-"));
  const faults = [];
  context.setDefaultTimeout(PATIENCE);
  context.on("weberror", (fault) => faults.push(fault.error().message));
  context.on("request", (request) => {
    if (!request.url().startsWith(host.address)) faults.push(`it asked for ${request.url()}`);
  });
  test.after(async () => {
    await browser.close();
    host.close();
    rmSync(folder, { recursive: true });
    assert.deepEqual(faults, []);
  });
  const open = async (link = "", { isBusy } = {}) => {
    const player = new Player(await context.newPage(), folder, options.hasTouch);
    await player.page.goto(host.address + link);
    return isBusy ? player.waitForTheTable() : (await player.waitForTheTable()).settle();
  };
  return { host, context, folder, open };
}

export class Player {
  constructor(page, folder, byTouch) {
    Object.assign(this, { page, folder, byTouch });
  }

  async waitForTheTable() {
    await this.page.locator("#loading").waitFor({ state: "hidden" });
    return this;
  }

  async reload() {
    await this.page.reload();
    return (await this.waitForTheTable()).settle();
  }

  /** Each has its label, whether it can be pressed, and where its middle is. */
  controls() {
    return this.page.evaluate(() =>
      [...document.getElementById("mirror").children].map((element) => {
        const { x, y, width, height } = element.getBoundingClientRect();
        const isOffered = element.role !== null && !element.ariaDisabled;
        const label = element.ariaLabel ?? element.textContent;
        return { label, isOffered, x: x + width / 2, y: y + height / 2 };
      }),
    );
  }

  async words() {
    return (await this.controls()).map((control) => control.label);
  }

  async shows(text) {
    return (await this.words()).some((words) => words.includes(text));
  }

  async offers(label) {
    return (await this.controls()).some((it) => it.label === label && it.isOffered);
  }

  async waitFor(text) {
    await this.page.locator("#mirror > *", { hasText: text }).first().waitFor({ state: "attached" });
    return this.settle();
  }

  /** Waits until the program has stopped asking for frames. */
  async settle() {
    await this.page.evaluate(async () => {
      const usual = window.requestAnimationFrame;
      let frames;
      window.requestAnimationFrame = (draw) => ((frames += 1), usual(draw));
      do {
        frames = 0;
        await new Promise(usual);
        await new Promise((resolve) => setTimeout(resolve, 130));
      } while (frames > 0);
      window.requestAnimationFrame = usual;
    });
    return this;
  }

  async find(label) {
    const named = (await this.controls()).filter((control) => control.label === label);
    assert.ok(named.length > 0, `no "${label}" among ${(await this.words()).join(" | ")}`);
    return named.findLast((control) => control.isOffered) ?? named[0];
  }

  async clickAt({ x, y }) {
    await (this.byTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
  }

  async click(...labels) {
    for (const label of labels) {
      await this.clickAt(await this.find(label));
      await this.settle();
    }
    return this;
  }

  hurry() {
    return this.click("Game", "Settings…", "Animation: Instant", "Advice: Quick", "Done");
  }

  /** Takes any advice, and presses the gold button, which is the last in the prompt bar. */
  async answer() {
    if (await this.offers("Advice")) await this.click("Advice");
    const buttons = (await this.controls()).filter((it) => it.isOffered && it.y > PROMPT);
    await this.clickAt(buttons.reduce((one, other) => (one.x > other.x ? one : other)));
    await this.settle();
  }

  /** Answers until something is shown, clicking wherever a guide points. */
  async playUntil(text) {
    for (let answers = 0; !(await this.shows(text)); answers += 1) {
      assert.ok(answers < MOST_ANSWERS, `stuck among ${(await this.words()).join(" | ")}`);
      await ((await this.shows(POINTER)) ? this.click(POINTER) : this.answer());
    }
  }

  /** Returns the path of what some clicks have had downloaded. */
  async download(...labels) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.click(...labels)]);
    const path = join(this.folder, download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  async upload(path, ...labels) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.click(...labels)]);
    await chooser.setFiles(path);
  }
}
