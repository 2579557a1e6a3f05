// The site itself: its size, its messages, working offline, and new versions.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { SITE, visit } from "./harness.js";

const FOLDER = readdirSync(SITE).find((name) => name.startsWith("app-"));

async function untilOfflineReady(player) {
  await player.page.waitForFunction(() => navigator.serviceWorker.controller);
}

test("a first visit is under 10 MB, can be installed, and then works with the server gone", async (t) => {
  const { host, context, open } = await visit(t);
  const player = await open();
  await untilOfflineReady(player);
  const sizes = host.sent.map(({ name, bytes }) => (name.endsWith(".bin") ? bytes : gzipSync(bytes)).length);
  const total = sizes.reduce((sum, size) => sum + size);
  t.diagnostic(`${total} bytes`);
  assert(total < 10_000_000, `${total} bytes`);
  const session = await context.newCDPSession(player.page);
  assert.deepEqual((await session.send("Page.getInstallabilityErrors")).installabilityErrors, []);

  await player.page.close();
  host.stop();
  await (await context.newCDPSession(context.pages()[0])).send("Network.clearBrowserCache");
  const offline = await open("#quick=5&rules=brigade&size=small&watch");
  await offline.press("Start");
  await offline.until("the computer at work", ({ battle }) => battle?.turn > 0);
});

test("a new version is offered, and taking it keeps the battle", async (t) => {
  const { host, open } = await visit(t);
  const player = await open("#first-volley&players=human,normal&seed=1");
  await untilOfflineReady(player);
  await player.go();
  await player.pass();
  const before = await player.go();

  host.locate = (name) => name.replace("app-next", FOLDER);
  host.rewrite = (name, bytes) => (name.includes("/") || name.endsWith(".png") ? bytes : String(bytes).replaceAll(FOLDER, "app-next"));
  await player.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await player.told("A new version");
  const reloading = player.page.waitForEvent("load");
  const { buttons } = await player.settled();
  await player.page.mouse.click(...buttons.find(({ label }) => label === "Reload now").at);
  await reloading;
  assert.match(await player.page.locator("script").getAttribute("src"), /^app-next/);
  const after = await player.go();
  assert.deepEqual([after.battle.turn, after.battle.log], [before.battle.turn, before.battle.log]);
});

test("it says plainly when WebGL2 is missing, and when the graphics context is lost", async (t) => {
  const { host, context, faults, open } = await visit(t);
  const bare = await context.newPage();
  await bare.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await bare.goto(host.address);
  await bare.getByText("Adelante needs WebGL2").waitFor();

  const player = await open("#agua-nada");
  await player.go();
  assert.deepEqual(faults, []);
  await player.page.evaluate(() => document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
  await player.page.getByText(/taken the graphics card away.*autosaved/).waitFor();
  await player.page.getByRole("button", { name: "Reload" }).click();
  await player.started();
  await player.go();
  // The renderer may have complained of its loss.
  faults.length = 0;
});

test("while no worker can start, the computer waits and does not pass", async (t) => {
  const { host, faults, open } = await visit(t, { serviceWorkers: "block" });
  host.locate = (name) => name.replace("worker.js", "missing.js");
  const player = await open("#agua-nada");
  await player.told("It will keep trying");
  assert.match((await player.look()).battle.prompt, /The computer is setting up/);
  host.locate = (name) => name;
  await player.go();
  faults.length = 0;
});
