// Two people play a battle with hidden troops over a link, through a reload and a killed server.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { Evening, PLAIN_NAME } from "./link_harness.js";

const AMBUSH = fileURLToPath(new URL("ambush.ron", import.meta.url));

const unit = ({ battle }, name) => battle.units.find((unit) => unit.name === name);
const isIdle = ({ battle }) => battle?.link.is_open && !battle.link.is_busy;

/** Waits until one of them has a go, and returns him. At the end there is nobody. */
async function nextUp(players) {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await sleep(50)) {
    const seen = await Promise.all(players.map((player) => player.until("an idle table", isIdle)));
    if (seen.every(({ battle }) => battle.is_over)) return undefined;
    const place = seen.findIndex(({ battle }) => battle.deciding);
    if (place >= 0) return players[place];
  }
  assert.fail("nobody has the go");
}

async function pass(player) {
  const before = await player.settled();
  await player.point([300 + (before.battle.revision % 2) * 40, 300]);
  await player.key("Enter");
  const isAsking = ({ buttons }) => buttons.some(({ label }) => label === "Yes, go on");
  if (isAsking(await player.until("the pass", (seen) => isAsking(seen) || seen.battle.revision !== before.battle.revision))) {
    await player.press("Yes, go on");
    await player.until("the pass", ({ battle }) => battle.revision !== before.battle.revision);
  }
}

/** Both pass until a unit can be dragged in a turn. It is then dragged two inches north. */
async function march(players, owner, name) {
  for (;;) {
    const player = await nextUp(players);
    const seen = await player.settled();
    const { at, inches, can_drag } = unit(seen, name) ?? {};
    if (player === owner && can_drag && seen.battle.turn > 0) {
      await player.drag(at, [at[0], at[1] - 2 * seen.battle.pixels_per_inch]);
      return unit(await player.until("the move", (now) => isIdle(now) && unit(now, name).inches[1] > inches[1] + 1), name).inches;
    }
    await pass(player);
  }
}

async function say(player, words) {
  await player.key("/");
  await player.type(words);
  await player.key("Enter");
  await player.key("Escape");
}

/** `reload` gives East's place to a fresh copy of the program, and returns its player. */
async function playAmbush(evening, west, east, reload) {
  const hiding = await march([west, east], east, "Lurkers");
  assert.equal(unit(await west.settled(), "Lurkers")?.at ?? null, null);

  await say(west, "<i>Nobody here?</i>");
  await east.until("the chat", ({ battle }) => battle.link.chat[0] === "<i>Nobody here?</i>");
  const { battle } = await west.key("m");
  const pixel = (x, y) => [battle.origin[0] + x * battle.pixels_per_inch, battle.origin[1] - y * battle.pixels_per_inch];
  await west.drag(pixel(20, 30), pixel(32, 30));
  await east.until("West's ruler", ({ battle }) => Math.abs(battle.link.pointers[0].ruler?.to[0] - 32) < 0.3);
  await west.key("Escape");

  east = await reload();
  assert.deepEqual(unit(await east.until("his table again", isIdle), "Lurkers").inches, hiding);
  await east.closeRecap();
  const marched = await march([west, east], west, "Blues");
  await east.until("West's move", (seen) => unit(seen, "Blues").inches[1] === marched[1]);

  await evening.killServer();
  await west.until("the loss", ({ battle }) => battle.prompt.includes("connection is lost"));
  await evening.restartServer("--url", `http://${PLAIN_NAME}:${evening.address.split(":")[1]}`);
  for (const player of [west, east]) assert.deepEqual(unit(await player.until("the server", isIdle), "Blues").inches, marched);

  for (let player; (player = await nextUp([west, east])); ) await pass(player);
  await west.offered("Replay the battle");
  await east.offered("Replay the battle");
  assert.deepEqual(unit(await west.settled(), "Lurkers").inches, hiding);
}

test("two pages play a battle with secrets, and a third on a plain network watches its end", async (t) => {
  const evening = new Evening(t);
  const { sides, watch } = await evening.serve(AMBUSH);
  const west = await evening.inBrowser(sides.west);
  const east = await evening.inBrowser(sides.east);
  await playAmbush(evening, west, east, async () => {
    await east.reload();
    return east;
  });
  const onlooker = await evening.inBrowser(watch.replace("127.0.0.1", PLAIN_NAME));
  assert.equal(await onlooker.page.evaluate(() => isSecureContext), false);
  await onlooker.offered("Replay the battle");
});

test("a page and the desktop's window play it too", async (t) => {
  const evening = new Evening(t);
  const { sides } = await evening.serve(AMBUSH);
  const west = await evening.inBrowser(sides.west);
  const east = await evening.onDesktop(["join", sides.east]);
  await playAmbush(evening, west, east, async () => {
    await east.kill();
    const again = await evening.onDesktop([]);
    await again.press("Join a friend…");
    await again.press("Go back to it");
    return again;
  });
});

test("the window invites a friend to its battle, serves it again after a crash, and accepts his concession", async (t) => {
  const evening = new Evening(t);
  let host = await evening.onDesktop(["play", AMBUSH]);
  await host.press("Menu");
  await host.press("Invite a friend…");
  await host.press("This computer only");
  await host.press("Copy the link");
  const friend = await evening.inBrowser(host.clipboard());
  assert.equal((await friend.until("his seat", isIdle)).battle.viewer, "Side(Second)");

  await host.kill();
  await friend.until("the loss", ({ battle }) => !battle.link.is_open);
  host = await evening.onDesktop([]);
  await host.press("Join a friend…");
  await host.press("Go back to it");
  await host.press("This computer only");
  await friend.until("the server", isIdle);
  await friend.closeRecap();
  await friend.press("Menu");
  await friend.press("Concede…");
  await friend.press("Concede");
  await host.until("the offer", ({ battle }) => battle?.link.proposal);
  await host.closeRecap();
  await host.press("Accept");
  assert.equal((await friend.until("the end", ({ battle }) => battle.is_over)).battle.prompt, "The battle is over: West wins.");
});
