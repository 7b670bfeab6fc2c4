// The explorer. Python makes the form and a frame for each step; this shows one at a time.
import { actions, fragment } from "./page.js";
import { fitPictures } from "./pictures.js";
import { ask } from "./runtime.js";

const MILLISECONDS_A_STEP = 1400;
// In the address, beside the names of fields. No parameter can be called this.
const PRESET = "from";

export function mount(root, problem) {
  const form = root.querySelector("form");
  const stage = root.querySelector(".frame");
  const slider = root.querySelector("[data-step]");
  const complaint = root.querySelector("[role=alert]");
  const buttons = actions(root, {
    play: () => (player ? pause() : play()),
    back: () => stepTo(step - 1),
    forward: () => stepTo(step + 1),
  });
  let frames = [];
  let step = 1;
  let preset = "";
  let player = null;
  let wanted = null;
  // The part of the address that describes the form.
  let address = "";
  const controls = () => [...form.elements].filter((control) => control.name);
  const chooser = () => form.querySelector("[data-preset]");

  function show(number) {
    step = Math.max(1, Math.min(number, frames.length));
    const scrollTop = stage.querySelector(".picture")?.scrollTop ?? 0;
    stage.replaceChildren(fragment(frames[step - 1]));
    fitPictures(stage);
    stage.querySelector(".picture").scrollTop = scrollTop;
    for (const figure of stage.querySelectorAll("figure")) figure.scrollLeft = figure.scrollWidth;
    Object.assign(slider, { max: frames.length, value: step });
    for (const control of [slider, ...Object.values(buttons)]) control.disabled = false;
    buttons.back.ariaDisabled = step === 1;
    buttons.forward.ariaDisabled = step === frames.length;
  }

  function stepTo(number) {
    pause();
    show(number);
  }

  function play() {
    show(step === frames.length ? 1 : step + 1);
    if (step === frames.length) return;
    buttons.play.textContent = "Pause";
    player = setInterval(() => {
      show(step + 1);
      if (step === frames.length) pause();
    }, MILLISECONDS_A_STEP);
  }

  function pause() {
    clearInterval(player);
    player = null;
    buttons.play.textContent = "Play";
  }

  /** Edits that come faster than Python answers are merged, so that only the last is drawn. */
  async function update(start) {
    const busy = wanted !== null;
    // A start that is still to be loaded outlives an edit to the old form.
    wanted = { start: start ?? wanted?.start };
    if (busy) return;
    stage.ariaBusy = true;
    for (let done = null; done !== wanted; ) {
      done = wanted;
      const { start } = done;
      done.start = undefined;
      const error = await draw(start).catch((failure) => failure);
      complain(error);
    }
    wanted = null;
    stage.ariaBusy = false;
  }

  /** Beside the fields that it names, if it names any; otherwise above the picture. */
  function complain(error) {
    for (const control of controls()) {
      const isBad = Boolean(error?.names?.includes(control.name));
      control.ariaInvalid = isBad;
      if (isBad) control.setAttribute("aria-describedby", complaint.id);
      else control.removeAttribute("aria-describedby");
    }
    const place = form.querySelector("[aria-invalid=true]")?.closest(".field, .scrolls");
    if (place) place.after(complaint);
    else stage.before(complaint);
    Object.assign(complaint, { textContent: error?.message ?? "", hidden: !error });
    if (place?.contains(document.activeElement)) complaint.scrollIntoView({ block: "nearest" });
    stage.classList.toggle("stale", Boolean(error));
    if (error) stage.querySelector(".waiting")?.replaceChildren("There is no search to show yet.");
  }

  /** Makes the form anew, from a preset and the edits to it. */
  async function fill(start) {
    const chooserHadFocus = document.activeElement === chooser();
    const html = await ask(["explorer_form", problem, start.get(PRESET) ?? ""]);
    form.replaceChildren(fragment(html));
    const width = [...form.querySelectorAll(".width")];
    for (const label of width) label.control.setAttribute("form", form.id);
    root.querySelector(".width-place").replaceChildren(...width);
    preset = chooser().value;
    if (chooserHadFocus) chooser().focus();
    for (const control of controls().filter(({ name }) => start.has(name))) {
      const text = start.get(control.name);
      if (control.type === "range" && Number(text) > control.max) control.max = control.dataset.most;
      control.value = text;
    }
  }

  /** Returns Python's complaint about the values, if it has one. */
  async function draw(start) {
    // Whoever was looking at the result goes on seeing the result.
    const next = start || step === frames.length ? Infinity : step;
    if (start) await fill(start);
    const changed = controls().filter((control) => control.value !== control.dataset.start);
    const edits = Object.fromEntries(changed.map(({ name, value }) => [name, value]));
    const isDefault = !changed.length && chooser().selectedIndex === 0;
    address = isDefault ? "" : String(new URLSearchParams({ [PRESET]: preset, ...edits }));
    showAddress();
    showWidth();
    const reply = await ask(["explore", problem, preset, edits]);
    if (!reply.frames) return reply;
    frames = reply.frames;
    show(next);
  }

  function showAddress() {
    const hash = `#/${problem}/explore${address && `/${address}`}`;
    if (!root.hidden && hash !== location.hash) history.replaceState(history.state, "", hash);
  }

  function showWidth() {
    const width = root.querySelector(".width input");
    if (width) width.nextElementSibling.value = width.value;
  }

  /** An address with no edits, as the header's link has, leaves the form as it was. */
  function enter(section) {
    if (!frames.length || (section && section !== address)) update(new URLSearchParams(section));
    else showAddress();
  }

  root.addEventListener("input", ({ target }) => {
    if (target === slider) return stepTo(slider.valueAsNumber);
    showWidth();
    update(target === chooser() ? new URLSearchParams({ [PRESET]: target.value }) : undefined);
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  return { enter, leave: pause };
}
