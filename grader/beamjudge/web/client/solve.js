// The problem page: a draft in the editor, run on the examples or submitted.
import { createEditor } from "./editor.js";
import { actions, element } from "./page.js";
import { createReading } from "./reading.js";
import { showNotice, showReport } from "./results.js";
import { ask, isReady, warmUp } from "./runtime.js";
import { record } from "./store.js";
import { createTimer } from "./timer.js";

const MODIFIER = /Mac|iPhone|iPad/.test(navigator.platform) ? "⌘" : "Ctrl ";

export function mount(root, problem) {
  const { starter, file } = root.dataset;
  const saved = record(problem);
  const output = root.querySelector(".output");
  const status = root.querySelector(".status");
  const reading = createReading(root.querySelector(".reading"), problem, saved.hints);
  const timer = createTimer(root, saved.timer);
  const draft = () => saved.draft.get() ?? starter;
  const editor = createEditor(root.querySelector(".editor"), draft(), (text) => {
    if (text !== draft()) saved.draft.set(text === starter ? null : text);
  });
  let run = null;
  const buttons = actions(root, {
    run: () => check(true),
    submit: () => check(false),
    stop: () => run?.abort(),
    download,
    reset() {
      if (confirm("Replace your draft with the starter?")) editor.replace(starter);
    },
  });

  async function check(examples) {
    if (run) return;
    setRun(new AbortController());
    status.textContent = isReady() ? "Running…" : "Waiting for Python…";
    try {
      const report = await ask(["check", problem, editor.text(), examples], run.signal);
      show(report, examples);
      if (report.hasFollowUp) {
        status.textContent = "Looking for the faulty line…";
        // If this is stopped or fails, the verdict stands.
        show(await ask(["follow_up", problem], run.signal).catch(() => report), examples);
      }
    } catch (error) {
      showNotice(output, error.message);
      status.textContent = "no verdict";
    }
    setRun(null);
  }

  function show(report, examples) {
    showReport(output, problem, report);
    status.textContent = report.headline;
    if (!examples && report.verdict !== "not-attempted") note(report.score);
  }

  function setRun(controller) {
    run = controller;
    output.ariaBusy = Boolean(run);
    // Not `disabled`, which would drop the keyboard's focus.
    buttons.run.ariaDisabled = buttons.submit.ariaDisabled = Boolean(run);
    if (document.activeElement === buttons.stop) buttons.run.focus();
    buttons.stop.hidden = !run;
  }

  function note(score) {
    saved.best.set(Math.max(score, saved.best.get() ?? 0));
    if (score === 1) {
      timer.pause();
      reading.showQuestions();
    }
  }

  function download() {
    const href = URL.createObjectURL(new Blob([editor.text()], { type: "text/x-python" }));
    element("a", { href, download: file }).click();
  }

  addEventListener("keydown", (event) => {
    if (!root.hidden && event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      check(!event.shiftKey);
    }
  });
  // Otherwise the next key pressed in this tab would overwrite the other tab's work.
  saved.draft.watch(() => editor.replace(draft()));
  for (const key of root.querySelectorAll("kbd[data-keys]")) {
    Object.assign(key, { textContent: MODIFIER + key.dataset.keys, ariaHidden: true });
  }
  return { enter: () => warmUp(problem) };
}
