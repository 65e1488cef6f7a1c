// Starting Pyodide, with the engine and the game in its file system.

import { bytesOf, download, gunzip, unpack, writeFiles } from "./bundles.js";
import * as pixels from "./pixels.js";
import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";
import { storeBytecode, storedBytecode } from "./storage.js";

const RUNTIME = new URL(".", import.meta.url).href;
const EMPTY_ZIP = "data:application/zip;base64,UEsFBgAAAAAAAAAAAAAAAAAAAAAAAA==";
// The game's own libraries come first, so that a real Pillow takes the place of the stand-in.
const PATH = ["/libraries", "/app"];

export async function startPython(config, database, onProgress) {
  const { interpreter, standard, ...streams } = download(config.parts, onProgress);
  const bundles = Object.values(streams).map((stream) => stream.then(bytesOf));
  const library = standard.then(gunzip).then(bytesOf);
  const bytecode = storedBytecode(database, config.runtime);
  const [forPyodide, toWatch] = gunzip(await interpreter).tee();
  // Pyodide only logs a failure to load, and then waits for ever.
  const [pyodide] = await Promise.all([
    boot(config, forPyodide, library, bytecode),
    toWatch.pipeTo(new WritableStream()),
    library,
    ...bundles,
  ]);
  pyodide.registerJsModule("ecsgame_pixels", { call: pixels.call });
  pyodide.runPython("import sys, ecsgame_pixels; sys.dont_write_bytecode = False");
  const decompress = pyodide.runPython(
    "from compression import zstd; lambda data: zstd.decompress(data.to_bytes())",
  );
  for (const bundle of bundles) {
    const bytes = decompress(await bundle);
    unpack(pyodide.FS, bytes.toJs());
    bytes.destroy();
  }
  const known = (await bytecode).length;
  const keepBytecode = () => storeBytecode(database, config.runtime, pyodide.FS, ["/lib", "/app"], known);
  return { pyodide, keepBytecode };
}

async function boot(config, interpreter, library, bytecode) {
  // Pyodide fetches its interpreter by name. It gets ours, which needs no MIME type from the server.
  const plainFetch = globalThis.fetch;
  globalThis.fetch = async (url, options) =>
    String(url).endsWith("pyodide.asm.wasm")
      ? new Response(interpreter, { headers: { "Content-Type": "application/wasm" } })
      : plainFetch(url, options);
  try {
    return await loadPyodide({
      createPyodideModule,
      indexURL: RUNTIME,
      packageBaseUrl: RUNTIME,
      lockFileContents: config.lock,
      stdLibURL: EMPTY_ZIP,
      env: { PYTHONPATH: [config.standard, ...PATH].join(":") },
      stderr: console.warn,
      async fsInit(FS) {
        for (const folder of PATH) FS.mkdirTree(folder);
        unpack(FS, await library);
        writeFiles(FS, await bytecode);
      },
    });
  } finally {
    globalThis.fetch = plainFetch;
  }
}
