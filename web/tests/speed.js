// Takes the figures in docs/browser.md. Needs a built site and a quiet machine.
//
//   node web/tests/speed.js [BATTLE]...      `hard` fights both sides of each, which is named as in a link

import { visit } from "./harness.js";

const endings = [];
const { context, open } = await visit({ after: (ending) => endings.push(ending) }, { viewport: { width: 1280, height: 720 } });

/** Notes how long each of the computer's orders takes, from the page's asking to its answer. */
function timeWorkers() {
  window.thoughts = [];
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message, ...rest) {
    const asked = performance.now();
    const note = () => window.thoughts.push(performance.now() - asked);
    if (message.name === "thinking") this.addEventListener("message", note, { once: true });
    post.call(this, message, ...rest);
  };
}

await context.addInitScript(timeWorkers);
const began = Date.now();
const player = await open();
console.log(`The picker shows after ${Date.now() - began} ms`);
// Drawing in software would take the cores that a graphics card leaves free.
await player.page.setViewportSize({ width: 480, height: 300 });
for (const battle of process.argv.slice(2)) {
  const isQuick = battle.startsWith("quick=");
  await player.page.evaluate((link) => (location.hash = link), `${battle}&players=hard,hard${isQuick ? "" : "&seed=1"}`);
  if (isQuick) await player.press("Start");
  await player.until("its start", ({ battle }) => battle && !battle.is_over);
  await player.until("its end", ({ battle }) => battle.is_over, 3_600_000);
  const thoughts = (await player.page.evaluate(() => window.thoughts.splice(0))).map(Math.round).sort((one, other) => one - other);
  console.log(`${battle}: ${thoughts.length} orders, median ${thoughts[thoughts.length >> 1]} ms, slowest ${thoughts.at(-1)} ms`);
}
await endings[0]();
