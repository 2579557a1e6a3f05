// `adelante serve` with the built site, and players who join it in Chromium or in the desktop's window.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { BRISK, LAUNCH, Player, SITE, TARGET, scratchFolder, storeSettings } from "./harness.js";

const PROGRAM = path.join(TARGET, "debug/adelante");
/** To Chromium this is loopback, but is no more trusted than an address on a home network. */
export const PLAIN_NAME = "table.test";

async function firstLine(stream) {
  const [line] = await once(createInterface(stream), "line");
  return line;
}

async function kill(child) {
  if (child.exitCode === null && child.kill("SIGKILL")) await once(child, "exit");
}

/** All that it starts ends with the test. It fails if a page has an error. */
export class Evening {
  constructor(test) {
    this.endings = [];
    this.faults = [];
    test.after(async () => {
      for (const end of this.endings.reverse()) await end();
      assert.deepEqual(this.faults, []);
    });
    this.folder = scratchFolder(test);
  }

  start(program, words, options) {
    const child = spawn(program, words, { cwd: this.folder, stdio: ["ignore", "pipe", "ignore"], ...options });
    this.endings.push(() => kill(child));
    return child;
  }

  /** Returns its links. */
  async serve(scenario) {
    const links = await this.runServer(scenario, "--listen", "127.0.0.1:0");
    this.address = new URL(links.watch).host;
    return links;
  }

  async runServer(...words) {
    this.server = this.start(PROGRAM, ["serve", ...words, "--data", "battles", "--web", SITE, "--json"]);
    return JSON.parse(await firstLine(this.server.stdout));
  }

  async killServer() {
    await kill(this.server);
  }

  async restartServer(...words) {
    return this.runServer("--listen", this.address, ...words);
  }

  /** Each has storage of its own, as on another computer. */
  async inBrowser(link, { settings = BRISK, viewport = { width: 1024, height: 640 }, ...options } = {}) {
    if (!this.browser) {
      this.browser = await chromium.launch({ ...LAUNCH, args: [...LAUNCH.args, `--host-resolver-rules=MAP ${PLAIN_NAME} 127.0.0.1`] });
      this.endings.push(() => this.browser.close());
    }
    const context = await this.browser.newContext({ viewport, ...options });
    context.on("weberror", (failure) => this.faults.push(failure.error().message));
    const isExpected = (text) => /WebSocket connection to|favicon|404/.test(text);
    context.on("console", (message) => message.type() === "error" && !isExpected(message.text()) && this.faults.push(message.text()));
    const player = new Player(await context.newPage(), options.hasTouch);
    await storeSettings(player.page, new URL("manifest.json", link).href, settings);
    await player.page.goto(link.replace("#", "?probe#"));
    await player.started();
    return player;
  }

  /** It is started again on the same screen, with the same files. */
  async onDesktop(words, { settings = BRISK, size = "1024x640" } = {}) {
    this.display ??= `:${await firstLine(this.start("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", `${size}x24`]).stdout)}`;
    const config = path.join(this.folder, "config");
    mkdirSync(path.join(config, "adelante"), { recursive: true });
    writeFileSync(path.join(config, "adelante/settings.json"), JSON.stringify(settings));
    const probe = path.join(this.folder, "probe.json");
    writeFileSync(probe, "null");
    const env = { ...process.env, DISPLAY: this.display, WAYLAND_DISPLAY: undefined, WINIT_X11_SCALE_FACTOR: "1", ADELANTE_PROBE: probe };
    Object.assign(env, { XDG_DATA_HOME: this.folder, XDG_CONFIG_HOME: config, XDG_RUNTIME_DIR: this.folder });
    const player = new DesktopPlayer(this.start(PROGRAM, words, { env }), env);
    await player.started();
    return player;
  }
}

class DesktopPlayer extends Player {
  constructor(program, env) {
    super();
    this.program = program;
    this.env = env;
  }

  run(tool, ...words) {
    return execFileSync(tool, words.map(String), { env: this.env, encoding: "utf8" });
  }

  async look() {
    return JSON.parse(readFileSync(this.env.ADELANTE_PROBE, "utf8"));
  }

  async started() {
    await this.until("the window", (seen) => seen.frame >= 10);
    this.window = this.run("xdotool", "search", "--sync", "--onlyvisible", "--pid", this.program.pid).split("\n")[0];
    this.run("xdotool", "windowfocus", "--sync", this.window);
  }

  async kill() {
    await kill(this.program);
  }

  width() {
    return Number(/Geometry: (\d+)x/.exec(this.run("xdotool", "getwindowgeometry", this.window))[1]);
  }

  clipboard() {
    return this.run("xclip", "-selection", "clipboard", "-o");
  }

  /** The window sleeps when it has drawn all that it was going to. */
  async settled() {
    for (let last; ; ) {
      await sleep(300);
      const seen = await this.look();
      if (seen.frame === last) return seen;
      last = seen.frame;
    }
  }

  async point(at) {
    const [x, y] = at.map(Math.round);
    this.run("xdotool", "mousemove", "--window", this.window, x, y);
    await this.until("the pointer", ({ pointer }) => pointer?.[0] === x && pointer[1] === y);
  }

  async click(at) {
    await this.point(at);
    this.run("xdotool", "click", 1);
    return this.settled();
  }

  async drag(from, to) {
    await this.point(from);
    this.run("xdotool", "mousedown", 1);
    await this.point(to);
    this.run("xdotool", "mouseup", 1);
    return this.settled();
  }

  async key(name) {
    this.run("xdotool", "key", { Enter: "Return", "/": "slash" }[name] ?? name.replace("Control+", "ctrl+"));
    return this.settled();
  }

  async type(text) {
    this.run("xdotool", "type", text);
  }
}
