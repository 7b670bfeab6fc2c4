// What the interview and review views share. Python renders their pages, and keeps no state.
import { highlightAll } from "./highlight.js";
import { fragment, warn } from "./page.js";
import { ask } from "./runtime.js";
import { stored } from "./store.js";
import { createWorkbench } from "./workbench.js";

/**
 * `state` is the stored record, and `context()` gives whatever else Python needs to know.
 * `workbenchFor(page)` adds to the options of a page's workbench. `onPage` hears of each reply.
 */
export function createSession(root, { method, state, context, workbenchFor, onPage }) {
  const stage = root.querySelector(".session");
  let shown = null;
  let isOpen = true;
  let isBusy = false;

  /** Sends an action on the page that is shown. Python ignores it if the record has moved on. */
  async function send(action, values = [], signal = undefined, step = shown?.step) {
    for (;;) {
      const before = JSON.stringify(state.get());
      const request = { ...context(), state: state.get(), step, action, values };
      const reply = await ask([method, request], signal);
      // Another tab or request may have changed the record meanwhile. Then it is done again.
      if (JSON.stringify(state.get()) !== before) continue;
      if (reply.state !== null && JSON.stringify(reply.state) !== before) state.set(reply.state);
      if (isOpen) show(reply.page);
      return reply;
    }
  }

  async function act(action, ...values) {
    try {
      await send(action, values);
    } catch (error) {
      if (isOpen && !shown) stage.querySelector(".waiting").textContent = error.message;
      else if (isOpen) warn(error.message);
    }
  }

  function show(page) {
    const isNew = page.step !== shown?.step;
    const made = fragment(page.html);
    highlightAll(made);
    if (isNew) {
      stage.replaceChildren(made);
      if (page.code) addWorkbench(page);
      keepAnswer();
      if (shown && !root.hidden) {
        root.focus({ preventScroll: true });
        scrollTo(0, 0);
      }
    } else {
      // The rest stays, with the editor, the keyboard's focus and whatever is half typed.
      for (const part of made.querySelectorAll("[data-live]")) {
        stage.querySelector(`[data-live="${part.dataset.live}"]`).replaceChildren(...part.childNodes);
      }
    }
    shown = page;
    if (!isNew && page.hasReply) stage.querySelector(".reply")?.scrollIntoView({ block: "nearest" });
    if (page.warning) warn(page.warning);
    onPage?.(page);
  }

  function addWorkbench(page) {
    const place = stage.querySelector(".solve");
    place.append(root.querySelector("template").content.cloneNode(true));
    async function reportOf(action, values, signal) {
      const { report } = await send(action, values, signal, page.step);
      if (!report) throw new Error("This was finished in another tab.");
      return report;
    }
    const judge = {
      check: (source, examples, signal) => reportOf("check", [source, examples], signal),
      followUp: (source, signal) => reportOf("follow_up", [source], signal),
    };
    const workbench = createWorkbench(place, { ...page.code, judge, ...workbenchFor(page) });
    if (page.continuesCode) workbench.showEnd();
  }

  function keepAnswer() {
    const box = stage.querySelector("textarea");
    if (!box) return;
    const answer = stored(box.dataset.name);
    box.value = answer.get() ?? "";
    box.addEventListener("input", () => answer.set(box.value));
    answer.watch((text) => (box.value = text ?? ""));
  }

  /** A button names its action and value. A form's text is the last value. */
  async function press(button) {
    const { send: action, value, confirm: question } = button.dataset;
    if (isBusy || (question && !confirm(question))) return;
    const field = button.form?.querySelector("input, textarea");
    const values = [value, field?.value].filter((each) => each !== undefined);
    if (field?.type === "text") field.value = "";
    // A second click must not skip the next part too.
    stage.ariaBusy = isBusy = true;
    await act(action, ...values);
    stage.ariaBusy = isBusy = false;
  }

  // Enter in a form clicks its button too.
  stage.onclick = (event) => {
    const button = event.target.closest("[data-send]");
    if (!button) return;
    event.preventDefault();
    press(button);
  };
  stage.replaceChildren(fragment('<p class="waiting soft" role="status">Waiting for Python…</p>'));
  state.watch(() => isOpen && act("look"));
  act("look");
  return { close: () => void (isOpen = false) };
}
