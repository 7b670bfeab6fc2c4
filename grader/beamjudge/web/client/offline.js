// The page's side of working offline. service-worker.js is the other.
import { settings } from "./page.js";
import { whenIdle } from "./runtime.js";

// Time to open a problem, whose downloads must not have to share the connection.
const DELAY_MILLISECONDS = 5000;

const numpy = Object.keys(settings.onDemand).find((archive) => archive.endsWith("/numpy.zip"));
const note = document.getElementById("offline");
const button = note.querySelector("button");

/** Has the browser keep the site. NumPy is kept once it has been used, or on request. */
export async function keepOffline() {
  // Browsers allow this only over HTTPS, or from this machine.
  if (!navigator.serviceWorker) return;
  addEventListener("archive-fetched", ({ detail }) => detail === numpy && keepNumpy());
  button.addEventListener("click", keepNumpy);
  await new Promise((resolve) => setTimeout(resolve, DELAY_MILLISECONDS));
  await whenIdle();
  // If this fails, the site works as before, and the next visit tries again.
  navigator.serviceWorker.register(settings.serviceWorker).catch(() => {});
  await navigator.serviceWorker.ready;
  await showNumpy();
  note.hidden = false;
}

const openCache = () => caches.open(`beamjudge:${new URL(".", location.href)}`);

async function keepNumpy() {
  button.ariaDisabled = true;
  try {
    const cache = await openCache();
    if (!(await cache.match(numpy))) await cache.add(numpy);
    await showNumpy();
  } catch {
    button.textContent = "NumPy was not saved. Try again";
  }
  button.ariaDisabled = false;
}

async function showNumpy() {
  note.querySelector(".without-numpy").hidden = Boolean(await (await openCache()).match(numpy));
}
