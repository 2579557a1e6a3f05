// Reloading, files in and out, two tabs, and storage that fails.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { desktop, scratchFolder, visit } from "./harness.js";

const FIRST_VOLLEY = "#first-volley&players=human,normal&seed=1";

function stateOf({ battle }) {
  return [battle.turn, battle.phase, battle.log, battle.units.map(({ name, inches, strength }) => [name, inches, strength])];
}

async function playOn(player) {
  await player.go();
  await player.pass();
  return stateOf(await player.go());
}

test("a reload takes the battle up, and Continue does in a new tab; two tabs keep a battle each", async (t) => {
  const { open } = await visit(t);
  const first = await open(FIRST_VOLLEY);
  const left = await playOn(first);
  await first.reload();
  assert.deepEqual(stateOf(await first.go()), left);

  const second = await open();
  await second.press("Continue");
  assert.deepEqual(stateOf(await second.go()), left);
  await second.closeRecap();
  await playOn(second);
  const seconds = await playOn(second);
  await first.page.bringToFront();
  await first.closeRecap();
  const firsts = await playOn(first);
  assert.notDeepEqual(firsts, seconds);
  for (const [player, state] of [[first, firsts], [second, seconds]]) {
    await player.page.bringToFront();
    await player.reload();
    assert.deepEqual(stateOf(await player.go()), state);
  }
});

test("a desktop's save goes in by the chooser, and comes out as one that the desktop reads the same", async (t) => {
  const folder = scratchFolder(t);
  desktop("simulate", "first-volley", "--games", "1", "--seed", "3", "--save-dir", path.join(folder, "desktop"));
  const original = path.join(folder, "desktop/first-volley-3.adelante");
  const cut = path.join(folder, "cut.adelante");
  writeFileSync(cut, readFileSync(original).subarray(0, 2000));

  const player = await (await visit(t)).open();
  await player.press("Open a saved battle…");
  await player.choose(cut);
  await player.told("cut.adelante cannot be opened, as it is cut off");
  await player.choose(original);
  await player.until("the battle", ({ battle }) => battle?.is_over);
  await player.key("Control+s");
  const downloaded = await player.download("Download", folder);
  assert.equal(desktop("replay", downloaded, "--json"), desktop("replay", original, "--json"));
});

test("a dropped scenario is kept, travels whole in a link, and can be deleted", async (t) => {
  const text = readFileSync(new URL("../../scenarios/coleto.ron", import.meta.url), "utf8").replaceAll("Coleto, 1836", "Peña’s <b>ford");
  const sender = await (await visit(t)).open();
  await sender.page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "ford.ron"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, text);
  await sender.offered("Delete…");
  await sender.page.evaluate(() => (navigator.clipboard.writeText = (text) => (window.copied = text)));
  await sender.press("Copy link");
  const { hash } = new URL(await sender.page.evaluate(() => window.copied));

  const friend = await (await visit(t)).open(hash.slice(0, -40));
  await friend.told("cut off or altered");
  await friend.page.evaluate((hash) => (location.hash = hash), hash);
  await friend.offered("Peña’s <b>ford");
  await friend.press("Start");
  await friend.go();
  await friend.press("Menu");
  await friend.press("Leave the battle");
  await friend.reload();
  await friend.offered("Peña’s <b>ford");
  desktop("check", await friend.download("Download", scratchFolder(t)));
  await friend.press("Delete…");
  await friend.press("Delete it");
  await friend.until("it gone", ({ buttons }) => buttons.every(({ label }) => label !== "Peña’s <b>ford"));
});

test("when storage is full it says so and offers the battle, and stores it once there is room", async (t) => {
  const { host, context, open } = await visit(t, { settings: null });
  const session = await context.newCDPSession(context.pages()[0]);
  const origin = new URL(host.address).origin;
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  const player = await open("#agua-nada");
  await player.go();
  await player.told("storage is full");
  desktop("check", await player.download("Download the battle", scratchFolder(t)));
  await player.closeNotices();

  await session.send("Storage.overrideQuotaForOrigin", { origin });
  await player.page.evaluate((link) => (location.hash = link), FIRST_VOLLEY);
  await player.offered("Ready");
  const left = await playOn(player);
  await player.reload();
  assert.deepEqual(stateOf(await player.go()), left);
});

test("when storage is refused it says so, and the battle can still be played", async (t) => {
  const { context, open } = await visit(t, { settings: null });
  await context.addInitScript(() => {
    for (const name of ["indexedDB", "sessionStorage"]) {
      Object.defineProperty(window, name, { get: () => { throw new DOMException("denied", "SecurityError"); } });
    }
  });
  const player = await open("#agua-nada");
  await player.told("refuses to store");
  await player.go();
  desktop("check", await player.download("Download the battle", scratchFolder(t)));
});

test("the editor's unsaved work is offered after a reload, but not to another tab", async (t) => {
  const { open } = await visit(t);
  const player = await open();
  await player.press("Edit");
  await player.press("Wood");
  const { editor } = await player.click([450, 350]);
  assert(!editor.is_saved);

  const other = await open();
  assert((await other.settled()).buttons.every(({ label }) => label !== "Take it up"));
  await other.page.close();
  await player.reload();
  await player.press("Take it up");
  assert.equal((await player.until("the editor", (seen) => seen.editor)).editor.terrain, editor.terrain);
});
