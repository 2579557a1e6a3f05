// One worker. Its first message is the compiled program, and each of the rest is a job.

import init, { JobRunner } from "./adelante.js";

/** @type {Promise<JobRunner>} */
let runner;

onmessage = async (/** @type {MessageEvent<{program?: WebAssembly.Module, name: string, request: Uint8Array}>} */ { data }) => {
  if (data.program) {
    runner = init({ module_or_path: data.program }).then(() => new JobRunner());
    runner.catch(reportError);
    return;
  }
  const ready = await runner;
  try {
    const output = ready.answer(data.name, data.request);
    postMessage(output, { transfer: [output.buffer] });
  } catch (error) {
    console.error(`the job "${data.name}" has failed:`, error);
    postMessage(undefined);
  }
};
