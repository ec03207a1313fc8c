// Runs the real engine through Pyodide, off the page's thread, and passes calls to it in turn.

/** @import { Launch } from "./engine.js" */

const HOME = "/home/pyodide/site";
const START = `
import json, os, sys
os.chdir("${HOME}")
sys.path.insert(0, "${HOME}")
sys.dont_write_bytecode = True
from pyramidkit_site._worker.calls import Calls
lambda source, examples: Calls(source, json.loads(examples)).answer
`;

/** @type {Promise<(call: string) => string>} */
let answering;

addEventListener("message", async ({ data: { id, launch, call } }) => {
  try {
    if (launch) answering = start(launch);
    const answer = await answering;
    postMessage({ id, reply: call ? answer(call) : "{}" });
  } catch (error) {
    // Python's errors come with their traceback, of which the last line says the most.
    console.error(error);
    postMessage({ id, failure: String(error).trim().split("\n").at(-1) });
  }
});

/** @param {Launch} launch */
async function start({ pyodide: indexURL, archives, bytes, source, examples }) {
  const failed = watchDownloads(bytes);
  const [python, ...zips] = await Promise.race([
    failed,
    Promise.all([
      import(`${indexURL}pyodide.mjs`).then(({ loadPyodide }) => loadPyodide({ indexURL })),
      // Asking each time keeps a site that is published anew from mixing old code with new.
      ...archives.map(async (url) => (await fetch(url, { cache: "no-cache" })).arrayBuffer()),
    ]),
  ]);
  for (const zip of zips) python.unpackArchive(zip, "zip", { extractDir: HOME });
  return python.runPython(START)(source, JSON.stringify(examples));
}

/**
 * Pyodide tells nothing of its progress, and waits forever for a file that did not come.
 * @param {number} total
 * @returns {Promise<never>} which fails if a download does
 */
function watchDownloads(total) {
  const plain = fetch;
  let loaded = 0;
  /** @param {Response} response */
  const count = async (response) => {
    if (!response.ok) throw new Error(`status ${response.status}`);
    const reader = response.body?.getReader();
    for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
      loaded += part.value.length;
      postMessage({ progress: Math.min(loaded / total, 1) });
    }
  };
  return new Promise((_, fail) => {
    globalThis.fetch = (url, details) => {
      const coming = plain(url, details);
      coming
        .then((response) => count(response.clone()))
        .catch((error) => fail(`${url} could not be loaded (${error.message})`));
      return coming;
    };
  });
}
