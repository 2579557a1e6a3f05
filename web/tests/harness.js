// The built site on a plain server, and a player at it in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const TARGET = path.resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
export const SITE = path.join(TARGET, "web");
const SUB_PATH = "/club/games/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".json": "application/json", ".svg": "image/svg+xml" };
const PATIENCE = 60_000;

export const BRISK = { shows_lessons: false, animation: "off", speed: "instant" };
export const TABLET = { viewport: { width: 1024, height: 768 }, hasTouch: true, isMobile: true };

/** Runs the desktop's program, and returns what it prints. */
export function desktop(...words) {
  return execFileSync(path.join(TARGET, "debug/adelante"), words, { encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });
}

export function scratchFolder(test) {
  const folder = mkdtempSync(path.join(tmpdir(), "adelante-"));
  test.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** It sends no header but a file's type, and nothing from outside a sub-path. */
export async function serve() {
  const host = { rewrite: (_name, bytes) => bytes, locate: (name) => name, sent: [] };
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const name = pathname.slice(SUB_PATH.length) || "index.html";
    if (name === "blank.html") return response.end('<!doctype html><link rel="icon" href="data:,">');
    try {
      assert(pathname.startsWith(SUB_PATH));
      const bytes = host.rewrite(name, await readFile(path.join(SITE, host.locate(name))));
      host.sent.push({ name, bytes });
      response.writeHead(200, { "Content-Type": TYPES[path.extname(name)] ?? "application/octet-stream" }).end(bytes);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  host.address = `http://127.0.0.1:${server.address().port}${SUB_PATH}`;
  host.stop = () => server.close().closeAllConnections();
  return host;
}

export const LAUNCH = {
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
};

/** A fresh browser and server, which end with the test. It fails if a page has an error or asks another host for anything. */
export async function visit(test, { settings = BRISK, ...options } = {}) {
  const host = await serve();
  const context = await chromium.launchPersistentContext("", { ...LAUNCH, viewport: { width: 1024, height: 640 }, ...options });
  const faults = [];
  context.on("weberror", (failure) => faults.push(failure.error().message));
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("request", (request) => /^http/.test(request.url()) && !request.url().startsWith(host.address) && faults.push(request.url()));
  test.after(async () => {
    await context.close();
    host.stop();
    assert.deepEqual(faults, []);
  });
  if (settings) await storeSettings(context.pages()[0], `${host.address}blank.html`, settings);
  const open = async (fragment = "") => {
    const player = new Player(await context.newPage(), options.hasTouch);
    await player.page.goto(`${host.address}?probe${fragment}`);
    await player.started();
    return player;
  };
  return { host, context, faults, open };
}

/** The address is of any file of the site but its page. */
export async function storeSettings(page, address, settings) {
  await page.goto(address);
  await page.evaluate(async (text) => {
    const opening = indexedDB.open("adelante", 1);
    opening.onupgradeneeded = () => {
      opening.result.createObjectStore("files").put({ bytes: new TextEncoder().encode(text), modified: 0 }, "settings.json");
    };
    await new Promise((opened) => (opening.onsuccess = opened));
    opening.result.close();
  }, JSON.stringify(settings));
}

/** He sees through the probe, and acts only by mouse, keys and fingers. */
export class Player {
  constructor(page, hasFingers) {
    this.page = page;
    this.hasFingers = hasFingers;
  }

  width() {
    return this.page.viewportSize().width;
  }

  async type(text) {
    await this.page.keyboard.type(text);
  }

  async point([x, y]) {
    await this.page.mouse.move(x, y);
  }

  async look() {
    return JSON.parse((await this.page.evaluate(() => window.probe)) ?? "null");
  }

  /** Waits until what he sees passes a test, and returns it. */
  async until(what, passes, patience = PATIENCE) {
    const deadline = Date.now() + patience;
    for (;;) {
      const seen = await this.look();
      if (seen && passes(seen)) return seen;
      if (Date.now() > deadline) {
        const { buttons, notices, battle } = seen ?? {};
        assert.fail(`never saw ${what}: ${JSON.stringify([battle?.prompt, notices, buttons?.map((button) => button.label)])}`);
      }
      await sleep(50);
    }
  }

  async started() {
    await this.page.locator("#cover").waitFor({ state: "hidden", timeout: PATIENCE });
  }

  async reload() {
    await this.page.reload();
    await this.started();
  }

  /** Waits until the program has drawn all that it was going to. */
  async settled() {
    for (let last; ; await sleep(60)) {
      await this.page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
      const seen = await this.look();
      const now = JSON.stringify([seen.buttons.length, seen.pointer, seen.battle?.preview, seen.battle?.origin]);
      if (now === last) return seen;
      last = now;
    }
  }

  async told(words) {
    await this.until(`a notice of "${words}"`, (seen) => seen.notices.some((notice) => notice.includes(words)));
  }

  async offered(label) {
    return this.until(`the button "${label}"`, (seen) => seen.buttons.some((button) => button.label === label));
  }

  async press(label) {
    await this.offered(label);
    const seen = await this.settled();
    await this.click(seen.buttons.findLast((button) => button.label === label).at);
  }

  async click([x, y]) {
    await (this.hasFingers ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
    return this.settled();
  }

  async key(name) {
    await this.page.keyboard.press(name);
    return this.settled();
  }

  async drag(from, to) {
    if (this.hasFingers) return this.slideFingers([from], [to]);
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    await this.page.mouse.move(...to, { steps: 3 });
    await this.page.mouse.up();
    return this.settled();
  }

  async slideFingers(from, to) {
    const session = await this.page.context().newCDPSession(this.page);
    const part = (share) => from.map(([x, y], id) => ({ id, x: x + (to[id][0] - x) * share, y: y + (to[id][1] - y) * share }));
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: part(0) });
    for (const share of [0.5, 1]) await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: part(share) });
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    return this.settled();
  }

  /** Waits for a go of his own, or the end. */
  async go() {
    await this.until("his go", ({ battle }) => battle?.deciding || battle?.is_over);
    return this.settled();
  }

  /** Presses the side panel's first button, which ends his go, and agrees to any warning. */
  async pass() {
    const { buttons, battle } = await this.settled();
    const panel = this.width() - 344;
    const inPanel = buttons.filter(({ at: [x, y] }) => x > panel && y > 46);
    const seen = await this.click(inPanel.sort((one, other) => one.at[1] - other.at[1])[0].at);
    // Sooner than this, a second click on the same spot is taken for half of a double click.
    await sleep(550);
    if (seen.battle.revision === battle.revision) await this.press("Yes, go on");
  }

  async closeNotices() {
    while ((await this.settled()).notices.length > 0) await this.press("OK");
  }

  /** A battle that is taken up may begin by telling what he has missed. */
  async closeRecap() {
    await this.key("Escape");
  }

  /** Presses a button, and keeps the file that it gives. */
  async download(label, folder) {
    const coming = this.page.waitForEvent("download", { timeout: PATIENCE });
    await this.press(label);
    const download = await coming;
    const file = path.join(folder, download.suggestedFilename());
    await download.saveAs(file);
    return file;
  }

  async choose(file) {
    const coming = this.page.waitForEvent("filechooser");
    await this.press("Choose a file…");
    await (await coming).setFiles(file);
  }
}
