// The page's side of the Python worker: a queue of requests, a watchdog, and the status light.
import { settings } from "./page.js";

// For Python's first sign of life on a request. After that, it says how long to wait.
const PATIENCE_SECONDS = 30;
// WebAssembly never gives memory back, so a worker that has grown this large is replaced.
const MOST_BYTES = 400 * 2 ** 20;

const indicator = document.getElementById("runtime");
const waiting = [];
let chores = [];
let worker = null;
let ready = false;
let running = null;
let watchdog;

/** Calls a method of browser/bridge.py. Aborting the signal stops it, even in the middle. */
export function ask(request, signal) {
  return new Promise((resolve, reject) => {
    const job = { request, resolve, reject };
    signal?.addEventListener("abort", () => cancel(job));
    waiting.push(job);
    advance();
  });
}

/** Loads Python, and has it get ready for a problem while nobody is waiting on it. */
export function warmUp(problem) {
  chores = [["prepare", problem]];
  advance();
}

export const isReady = () => ready;

/** Resolves once Python is neither loading nor running. */
export async function whenIdle() {
  while (worker && (!ready || running)) await new Promise((resolve) => setTimeout(resolve, 1000));
}

function advance() {
  if (!worker) start();
  if (!ready || running) return;
  running = waiting.shift() ?? (chores.length ? { request: chores.shift() } : null);
  if (!running) return;
  worker.postMessage(JSON.stringify(running.request));
  expectLife(PATIENCE_SECONDS);
}

function start() {
  const address = (name) => new URL(name, document.baseURI).href;
  // A worker made from a blob inherits the page's content security policy; others have none.
  // Offline, Firefox finds the script only if it is imported once the worker is running.
  const script = `onmessage = ({ data }) => import(data.script).then(
    (module) => module.start(data),
    () => postMessage(["failed", "its script did not load"]),
  );`;
  const blob = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  worker = new Worker(blob, { type: "module" });
  worker.onmessage = ({ data: [kind, ...details] }) => MESSAGES[kind](...details);
  worker.onerror = (event) => MESSAGES.failed(event.message ?? "its script did not load");
  const archives = Object.entries(settings.onDemand).flatMap(([archive, { modules }]) =>
    modules.map((module) => [module, archive]),
  );
  worker.postMessage({
    script: address(`${settings.app}/worker.js`),
    runtime: address(`${settings.runtime}/`),
    downloads: Object.entries(settings.downloads).map(([name, size]) => [address(name), size]),
    archives: Object.fromEntries(archives),
    site: document.baseURI,
  });
  MESSAGES.progress(0);
}

const MESSAGES = {
  progress(share) {
    if (ready) return;
    if (share < 1) show("loading", "Loading Python", share);
    else show("loading", "Starting Python");
  },
  ready() {
    ready = true;
    show("ready", "Python is ready");
    advance();
  },
  alive(seconds) {
    if (running) expectLife(seconds);
  },
  fetching(archive) {
    // A download takes as long as it takes.
    clearTimeout(watchdog);
    show("loading", `Loading ${settings.onDemand[archive].title}`);
  },
  fetched(archive) {
    dispatchEvent(new CustomEvent("archive-fetched", { detail: archive }));
    show("ready", "Python is ready");
  },
  unreachable(archive) {
    // The code may catch the failed import, and a verdict on what it did next would be unfair.
    const { title } = settings.onDemand[archive];
    restart(`This needs ${title}, which did not load. Check your connection, then try again.`);
  },
  reply(text, bytes) {
    const { value, error } = JSON.parse(text);
    const job = running;
    running = null;
    clearTimeout(watchdog);
    if (error === undefined) job.resolve?.(value);
    else job.reject?.(new Error(error));
    if (bytes > MOST_BYTES) restart();
    else advance();
  },
  failed(reason) {
    if (ready) return restart(`Python stopped while it ran your code (${reason}).`);
    end();
    show("failed", "Python did not load");
    const message = `Python did not load (${reason}). Try again, or reload the page.`;
    for (const job of waiting.splice(0)) job.reject(new Error(message));
  },
};

function expectLife(seconds) {
  clearTimeout(watchdog);
  const message = "Your code ran out of time, and was stopped. Is there an endless loop?";
  watchdog = setTimeout(() => restart(message), 1000 * seconds);
}

function cancel(job) {
  if (job === running) return restart("Stopped.");
  if (!waiting.includes(job)) return;
  waiting.splice(waiting.indexOf(job), 1);
  job.reject(new Error("Stopped."));
}

function restart(message) {
  running?.reject?.(new Error(message));
  end();
  start();
}

function end() {
  clearTimeout(watchdog);
  worker.onmessage = worker.onerror = null;
  worker.terminate();
  worker = running = null;
  ready = false;
}

function show(state, words, share) {
  indicator.hidden = false;
  indicator.dataset.state = state;
  indicator.title = words;
  const [bar, label] = indicator.children;
  if (share === undefined) bar.removeAttribute("value");
  else bar.value = share;
  // Screen readers repeat whatever is written here, changed or not.
  if (label.textContent !== words) label.textContent = words;
}
