// The explorer. Python makes the form and a frame for each step; this shows one at a time.
import { actions, fragment } from "./page.js";
import { ask } from "./runtime.js";

const MILLISECONDS_A_STEP = 1400;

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
  let preset = null;
  let player = null;
  let wanted = null;

  function show(number) {
    step = Math.max(1, Math.min(number, frames.length));
    stage.replaceChildren(fragment(frames[step - 1]));
    stage.querySelector(".picture").scrollLeft = Number.MAX_SAFE_INTEGER;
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
  async function update(choice) {
    const busy = wanted !== null;
    wanted = { choice };
    if (busy) return;
    stage.ariaBusy = true;
    for (let done = null; done !== wanted; ) {
      done = wanted;
      const error = await draw(done.choice).catch((failure) => failure);
      complain(error);
    }
    wanted = null;
    stage.ariaBusy = false;
  }

  /** Beside the fields that it names, if it names any; otherwise above the picture. */
  function complain(error) {
    for (const control of form.querySelectorAll("[name]")) {
      const isBad = Boolean(error?.names?.includes(control.name));
      control.ariaInvalid = isBad;
      if (isBad) control.setAttribute("aria-describedby", complaint.id);
      else control.removeAttribute("aria-describedby");
    }
    const place = form.querySelector("[aria-invalid=true]")?.closest(".field, .scrolls");
    if (place) place.after(complaint);
    else stage.before(complaint);
    Object.assign(complaint, { textContent: error?.message ?? "", hidden: !error });
    stage.classList.toggle("stale", Boolean(error));
  }

  /** Returns Python's complaint about the values, if it has one. */
  async function draw(choice) {
    // Whoever was looking at the result goes on seeing the result.
    let next = step === frames.length ? Infinity : step;
    if (choice !== preset) {
      const chooserHadFocus = form.contains(document.activeElement);
      form.replaceChildren(fragment(await ask(["explorer_form", problem, choice])));
      const width = [...form.querySelectorAll(".width")];
      for (const label of width) label.control.setAttribute("form", form.id);
      root.querySelector(".width-place").replaceChildren(...width);
      if (chooserHadFocus) form.querySelector("[data-preset]").focus();
      [preset, next] = [choice, Infinity];
    }
    const reply = await ask(["explore", problem, preset, Object.fromEntries(new FormData(form))]);
    if (!reply.frames) return reply;
    frames = reply.frames;
    show(next);
  }

  root.addEventListener("input", ({ target }) => {
    if (target === slider) return stepTo(slider.valueAsNumber);
    if (target.type === "range") target.nextElementSibling.value = target.value;
    update(Number(form.querySelector("[data-preset]").value));
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  return { enter: () => frames.length || update(preset ?? 0), leave: pause };
}
