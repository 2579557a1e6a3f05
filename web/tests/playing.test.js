// Turns played by mouse and by finger, and the editor.

import assert from "node:assert/strict";
import { test } from "node:test";
import { TABLET, visit } from "./harness.js";

const FIRST_VOLLEY = "#first-volley&players=human,normal&seed=1";

/** Passes until one of his units can march, and returns it with a spot three inches towards the enemy. */
async function findMarch(player) {
  for (;;) {
    const { battle } = await player.go();
    const unit = battle.units.find((unit) => unit.can_drag && battle.turn > 0);
    if (unit) {
      const enemy = battle.units.find((other) => other.side !== unit.side);
      const step = [0, 1].map((axis) => enemy.at[axis] - unit.at[axis]);
      const share = (3 * battle.pixels_per_inch) / Math.hypot(...step);
      return { unit, to: unit.at.map((pixels, axis) => pixels + step[axis] * share) };
    }
    await player.pass();
  }
}

function marched(seen, before) {
  const { inches } = seen.battle.units.find((unit) => unit.name === before.name);
  return Math.hypot(inches[0] - before.inches[0], inches[1] - before.inches[1]);
}

test("a mouse drags a unit, zooms, and plays on into the third turn", async (t) => {
  const player = await (await visit(t)).open(FIRST_VOLLEY);
  const { unit, to } = await findMarch(player);
  const seen = await player.drag(unit.at, to);
  assert(Math.abs(marched(seen, unit) - 3) < 0.3, `${marched(seen, unit)} inches`);

  await player.page.mouse.wheel(0, -120);
  await player.until("a closer view", ({ battle }) => battle.pixels_per_inch > seen.battle.pixels_per_inch * 1.1);
  while ((await player.go()).battle.turn < 3) await player.pass();
});

test("a finger aims before it orders, pinches and pans, and plays on into the third turn", async (t) => {
  const player = await (await visit(t, TABLET)).open(FIRST_VOLLEY);
  const { unit, to } = await findMarch(player);
  const aimed = await player.drag(unit.at, to);
  assert(aimed.battle.preview);
  assert.equal(marched(aimed, unit), 0);
  await player.press("Face left");
  await player.press("Confirm");
  const moved = await player.go();
  assert(Math.abs(marched(moved, unit) - 3) < 0.3, `${marched(moved, unit)} inches`);

  const pinched = await player.slideFingers([[300, 300], [400, 300]], [[250, 300], [450, 300]]);
  assert(Math.abs(pinched.battle.pixels_per_inch / moved.battle.pixels_per_inch - 2) < 0.01);
  const panned = await player.slideFingers([[300, 300], [400, 300]], [[340, 300], [440, 300]]);
  assert(Math.abs(panned.battle.origin[0] - pinched.battle.origin[0] - 40) <= 2);
  assert.equal(panned.battle.revision, moved.battle.revision);
  await player.press("Whole table");
  while ((await player.go()).battle.turn < 3) await player.pass();
});

test("the page stays live through a balance check, and a tablet's keyboard names the scenario's file", async (t) => {
  const player = await (await visit(t, TABLET)).open();
  await player.press("Edit");
  await player.press("Balance…");
  await player.press("400");
  await player.press("Fight them");
  await player.until("a game or two", ({ buttons }) => buttons.some(({ label }) => /^Balance [1-9]/.test(label)));

  await player.press("Save");
  const { buttons } = await player.offered("Save it");
  const [x, y] = buttons.find(({ label }) => label === "Save it").at;
  await player.click([x + 400, y - 68]);
  await player.page.locator("#typing:focus").waitFor();
  await player.page.keyboard.type("-twox");
  await player.key("Backspace");
  await player.press("Save it");
  await player.told("saved in this browser as first-volley-two.ron");
});
