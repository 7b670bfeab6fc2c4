// The optional clock of a problem. It counts up towards the target, and runs on through a reload.
import { actions } from "./page.js";

/** `onNewAttempt` is called when the clock starts from zero. */
export function createTimer(root, stored, onNewAttempt) {
  const clock = root.querySelector(".clock");
  const target = 60 * Number(root.dataset.minutes);
  const buttons = actions(root, {
    timer: () => (isRunning() ? pause() : start()),
    "clear-timer"() {
      set(0, null);
      buttons.timer.focus();
    },
  });
  let nextTick;

  const isRunning = () => stored.get().since !== null;
  const elapsed = () => stored.get().elapsed + (isRunning() ? Date.now() - stored.get().since : 0);

  function set(milliseconds, since) {
    stored.set({ elapsed: milliseconds, since });
    show();
  }

  function start() {
    if (!elapsed()) onNewAttempt();
    set(elapsed(), Date.now());
  }

  function pause() {
    if (isRunning()) set(elapsed(), null);
  }

  function show() {
    const seconds = Math.max(Math.floor(elapsed() / 1000), 0);
    clock.hidden = !isRunning() && !elapsed();
    clock.textContent = `${minutesAndSeconds(seconds)} / ${minutesAndSeconds(target)}`;
    clock.classList.toggle("over", seconds > target);
    buttons.timer.textContent = isRunning() ? "Pause" : clock.hidden ? "Start timer" : "Resume";
    buttons["clear-timer"].hidden = clock.hidden || isRunning();
    clearTimeout(nextTick);
    if (isRunning()) nextTick = setTimeout(show, 1000 - (elapsed() % 1000));
  }

  stored.watch(show);
  show();
  return { pause, clearIfStopped: () => isRunning() || set(0, null) };
}

function minutesAndSeconds(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
