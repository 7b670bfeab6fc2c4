// An interview's clock. It runs only while a part is open in some tab.

// A tab in the background gets a tick a minute. A longer gap means that the computer slept.
const LONGEST_GAP_SECONDS = 90;

export function createClock(root, saved) {
  // `{ target }` in seconds while the visitor is coding, and otherwise null.
  let running = null;
  let isWatched = false;
  let lastTick = null;
  let timeout;

  const seconds = () => saved.get().seconds;
  const add = (more) => saved.set({ seconds: seconds() + Math.max(more, 0), at: Date.now() });

  function tick() {
    clearTimeout(timeout);
    const now = Date.now();
    if (lastTick !== null) {
      // Two tabs must not both count the same second.
      const gap = (now - Math.max(lastTick, Math.min(saved.get().at, now))) / 1000;
      add(gap > LONGEST_GAP_SECONDS ? 0 : gap);
    }
    lastTick = running && isWatched ? now : null;
    if (lastTick === null) return;
    const left = Math.round(running.target - seconds());
    const face = root.querySelector(".clock");
    face.textContent = `${minutesAndSeconds(Math.abs(left))} ${left < 0 ? "over" : "left"}`;
    face.classList.toggle("over", left < 0);
    timeout = setTimeout(tick, 1000);
  }

  return {
    seconds,
    add,
    show(clock) {
      running = clock;
      tick();
    },
    setWatched(watched) {
      isWatched = watched;
      tick();
    },
  };
}

function minutesAndSeconds(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
