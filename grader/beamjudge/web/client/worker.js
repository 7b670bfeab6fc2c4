// Loads Pyodide and the judge, then passes each request from the page to browser/bridge.py.

const PACKAGES = "/site-packages";
const BLOCK_BYTES = 2 ** 20;
const PAGE_BYTES = 2 ** 16;
const SIGINT = 2;
const TICK_MILLISECONDS = 50;
const POLLS_A_LOOK = 8;
const networkFetch = globalThis.fetch;

const send = (...message) => postMessage(message);
const fail = (error) => send("failed", lastLine(error));
const lastLine = (error) => String(error?.message ?? error).trim().split("\n").at(-1).slice(0, 200);

export const start = (places) => load(places).catch(fail);

async function load({ runtime, downloads, archives, site }) {
  const files = download(downloads);
  // Pyodide fetches its own files, and gets the ones that are already on their way.
  globalThis.fetch = (url, options) => files.get(String(url))?.response ?? networkFetch(url, options);
  const [pyodide] = await Promise.all([
    startPyodide(runtime),
    ...[...files.values()].map((file) => file.bytes),
  ]);
  globalThis.fetch = networkFetch;
  for (const [url, file] of files) {
    if (url.endsWith(".zip") && !url.endsWith("python_stdlib.zip")) {
      pyodide.unpackArchive(await file.bytes, "zip", { extractDir: PACKAGES });
    }
  }
  files.clear();
  pyodide.pyimport("sys").path.append(PACKAGES);

  const cap = memoryCap();
  const host = {
    alive: (seconds) => send("alive", seconds),
    memory: () => pyodide._module.HEAP8.length,
    unused: () => unusedBytes(pyodide._module, cap),
    cap,
    fetch: (archive) => fetchNow(pyodide, archive, new URL(archive, site)),
  };
  const { Bridge } = pyodide.pyimport("beamjudge.web.browser.bridge");
  const bridge = Bridge(host, JSON.stringify(archives));
  startMetronome(pyodide);
  onmessage = ({ data }) => {
    try {
      send("reply", bridge.answer(data), host.memory());
    } catch (error) {
      fail(error);
    }
  };
  send("ready");
}

async function startPyodide(runtime) {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(`${runtime}pyodide.js`),
    import(`${runtime}pyodide.asm.js`),
  ]);
  return loadPyodide({ indexURL: runtime, createPyodideModule });
}

/** Starts every download at once, and reports the share of their bytes that has arrived. */
function download(downloads) {
  const total = downloads.reduce((sum, [, size]) => sum + size, 0);
  let received = 0;
  const counting = {
    transform(chunk, stream) {
      received += chunk.length;
      send("progress", received / total);
      stream.enqueue(chunk);
    },
  };
  const files = downloads.map(([url]) => {
    const response = networkFetch(url).then(checked);
    const bytes = response.then((whole) => {
      const counted = whole.clone().body.pipeThrough(new TransformStream(counting));
      return new Response(counted).arrayBuffer();
    });
    return [url, { response, bytes }];
  });
  return new Map(files);
}

function checked(response) {
  if (!response.ok) throw new Error(`${response.url.split("/").at(-1)}: status ${response.status}`);
  // Browsers refuse WebAssembly under any other type, and not every host knows this one.
  const type = "application/wasm";
  const mislabelled = response.url.endsWith(".wasm") && response.headers.get("content-type") !== type;
  return mislabelled ? new Response(response.body, { headers: { "content-type": type } }) : response;
}

/** Blocks until the archive is unpacked, since Python is in the middle of an `import`. */
function fetchNow(pyodide, archive, url) {
  send("fetching", archive);
  try {
    const request = new XMLHttpRequest();
    request.open("GET", url, false);
    request.responseType = "arraybuffer";
    request.send();
    // This also refuses an error page, which is no zip.
    pyodide.unpackArchive(request.response, "zip", { extractDir: PACKAGES });
  } catch (error) {
    send("unreachable", archive);
    throw error;
  }
  send("fetched", archive);
}

/** Returns a function that sets the most bytes that Python's memory may grow to, or lifts that. */
function memoryCap() {
  const { grow } = WebAssembly.Memory.prototype;
  let mostBytes = Infinity;
  // Python takes a refusal as a machine with no memory left.
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * PAGE_BYTES > mostBytes) throw new RangeError("No memory");
    return grow.call(this, pages);
  };
  return (bytes) => void (mostBytes = bytes ?? Infinity);
}

/** Finds how much of Python's memory is free, by taking it in large blocks and giving them back. */
function unusedBytes(python, cap) {
  const blocks = [];
  cap(python.HEAP8.length);
  for (let block; (block = python._malloc(BLOCK_BYTES)); ) blocks.push(block);
  cap(null);
  for (const block of blocks) python._free(block);
  return blocks.length * BLOCK_BYTES;
}

/**
 * Sends Python a signal at each tick. Another thread could write one into the interrupt buffer
 * only with headers that a plain file host does not send. But Python fetches that buffer again and
 * again as it runs, and each fetch is a chance to look at the clock.
 */
function startMetronome(pyodide) {
  const buffer = new Uint8Array(1);
  let [polls, lastTick] = [0, performance.now()];
  pyodide.setInterruptBuffer(buffer);
  Object.defineProperty(pyodide._module, "Py_EmscriptenSignalBuffer", {
    get() {
      polls = (polls + 1) % POLLS_A_LOOK;
      if (polls === 0 && performance.now() - lastTick >= TICK_MILLISECONDS) {
        lastTick = performance.now();
        buffer[0] = SIGINT;
      }
      // Python clears the signal once it has read it.
      return buffer[0] ? buffer : null;
    },
  });
}
