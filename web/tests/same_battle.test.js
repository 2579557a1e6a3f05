// The same seed and orders give the same battle as on the desktop.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { SITE, desktop, scratchFolder, visit } from "./harness.js";

const BATTLES = JSON.parse(desktop("list", "--json"));
/** `hard` is slow, so it fights only one battle under each rule set. With ADELANTE_BATTLES=all, it fights them all. */
const FOR_HARD = ["camerone", "first-volley", "resaca-de-la-palma", "high-bridge"];
const SEED = 7;

function foughtOnDesktop(battle, level, folder) {
  const players = battle.sides.flatMap((side) => ["--player", `${side}=${level}`]);
  desktop("simulate", battle.id, "--games", "1", "--seed", String(SEED), ...players, "--save-dir", path.join(folder, level));
  return path.join(folder, level, `${battle.id}-${SEED}.adelante`);
}

/** As text, since JavaScript would round the state of the dice. */
function recordIn(save) {
  const body = gunzipSync(readFileSync(save)).toString().split("\n")[1];
  return body.slice(body.indexOf(',"record":') + ',"record":'.length, -1);
}

function assertSame(browsers, desktops, what) {
  let same = 0;
  while (same < desktops.length && browsers[same] === desktops[same]) same++;
  const near = (record) => record.slice(Math.max(0, same - 200), same + 100);
  assert.equal(near(browsers), near(desktops), `${what} differs at ${same}: ${near(browsers)} is not ${near(desktops)}`);
  assert(desktops.includes('"outcome":{'), what);
}

test("every level fights every rule set to the same record", async (t) => {
  const folder = scratchFolder(t);
  const { host, context } = await visit(t);
  const page = context.pages()[0];
  await page.evaluate(async (app) => {
    const packed = (await fetch(`${app}/program.bin`)).body.pipeThrough(new DecompressionStream("gzip"));
    window.program = await import(`${app}/adelante.js`);
    await window.program.default({ module_or_path: await new Response(packed).arrayBuffer() });
  }, host.address + readdirSync(SITE).find((name) => name.startsWith("app-")));

  const rulesOf = (ids) => new Set(BATTLES.filter((battle) => ids.includes(battle.id)).map((battle) => battle.rules));
  assert.deepEqual(rulesOf(FOR_HARD), rulesOf(BATTLES.map((battle) => battle.id)));
  for (const battle of BATTLES) {
    const hasHard = FOR_HARD.includes(battle.id) || process.env.ADELANTE_BATTLES === "all";
    for (const level of hasHard ? ["easy", "normal", "hard"] : ["easy", "normal"]) {
      const fight = (words) => new TextDecoder().decode(window.program.fightOut(...words));
      const fighting = page.evaluate(fight, [battle.id, level, SEED]);
      const desktops = recordIn(foughtOnDesktop(battle, level, folder));
      assertSame(await fighting, desktops, `${battle.id} at ${level}`);
    }
  }
});

test("a battle watched from a link is the desktop's, and so is its report", async (t) => {
  const folder = scratchFolder(t);
  const { open } = await visit(t, { viewport: { width: 640, height: 400 } });
  const player = await open(`#first-volley&players=hard,hard&seed=${SEED}`);
  await player.until("the end", ({ battle }) => battle?.is_over, 300_000);
  await player.key("Control+s");
  const save = await player.download("Download", folder);
  assertSame(recordIn(save), recordIn(foughtOnDesktop(BATTLES.find(({ id }) => id === "first-volley"), "hard", folder)), "it");

  await player.press("Menu");
  await player.press("Export…");
  const report = readFileSync(await player.download("Export", folder), "utf8");
  desktop("report", save, "--out", path.join(folder, "desktop.html"));
  const words = (html) => html.replace(/<svg[^]*?<\/svg>|<[^>]*>/g, "");
  assert.equal(words(report), words(readFileSync(path.join(folder, "desktop.html"), "utf8")));
});
