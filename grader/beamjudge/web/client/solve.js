// The problem page: a draft in the editor, run on the examples or submitted.
import { createEditor } from "./editor.js";
import { actions, download } from "./page.js";
import { createReading } from "./reading.js";
import { offerInputs, showNotice, showReport } from "./results.js";
import { ask, isReady, warmUp } from "./runtime.js";
import { record } from "./store.js";
import { createTimer } from "./timer.js";
import { keepVersion, showVersions } from "./versions.js";

const MODIFIER = /Mac|iPhone|iPad/.test(navigator.platform) ? "⌘" : "Ctrl ";

export function mount(root, problem) {
  const { starter, file } = root.dataset;
  const saved = record(problem);
  const output = root.querySelector(".output");
  const welcome = [...output.children];
  const status = root.querySelector(".status");
  const outOfDate = root.querySelector(".out-of-date");
  const reading = createReading(root.querySelector(".reading"), problem, saved.hints);
  const timer = createTimer(root, saved.timer, beginTimedAttempt);
  const draft = () => saved.draft.get() ?? starter;
  const editor = createEditor(root.querySelector(".editor"), draft(), (text) => {
    if (text !== draft()) saved.draft.set(text === starter ? null : text);
    showAge();
  });
  let run = null;
  // The code that the report on show is about.
  let judged = null;
  const buttons = actions(root, {
    run: () => check(true),
    submit: () => check(false),
    stop: () => run?.abort(),
    versions: () => showVersions(root.querySelector(".versions"), problem, replaceDraft),
    download: () => download(file, editor.text()),
    reset() {
      if (!confirm("Start again from the starter? Your code is kept under Versions.")) return;
      startOver();
      timer.clearIfStopped();
    },
  });

  async function check(examples) {
    if (run) return;
    const source = editor.text();
    setRun(new AbortController());
    status.textContent = isReady() ? "Running…" : "Waiting for Python…";
    if (!examples) keep(source);
    try {
      const report = await ask(["check", problem, source, examples], run.signal);
      show(report, source, examples);
      if (report.hasFollowUp) {
        status.textContent = "Looking for the faulty line…";
        // If this is stopped or fails, the verdict stands.
        show(await ask(["follow_up", problem], run.signal).catch(() => report), source, examples);
      }
    } catch (error) {
      clearReport();
      showNotice(output, error.message);
      status.textContent = "no verdict";
    }
    setRun(null);
  }

  /** Returns labelled pieces of text, or nothing if Python is busy. */
  async function runInput(input) {
    if (run) return null;
    setRun(new AbortController());
    const asking = ask(["run_input", problem, editor.text(), input], run.signal);
    return asking.catch((error) => [["error", error.message]]).finally(() => setRun(null));
  }

  function show(report, source, examples) {
    judged = source;
    showAge();
    showReport(output, problem, report);
    offerInputs(output, report.inputs, runInput);
    editor.mark(source === editor.text() ? report.line : null);
    status.textContent = report.headline;
    if (examples || report.verdict === "not-attempted") return;
    note(report.score);
    keep(source, report.headline);
  }

  function showAge() {
    outOfDate.hidden = judged === null || judged === editor.text();
  }

  function clearReport() {
    judged = null;
    showAge();
    editor.mark(null);
  }

  function keep(source, label) {
    if (source !== starter && source.trim()) keepVersion(problem, source, label);
  }

  function replaceDraft(source) {
    keep(editor.text());
    editor.replace(source);
  }

  function startOver() {
    run?.abort();
    replaceDraft(starter);
    reading.closeAll();
    clearReport();
    status.textContent = "";
    output.replaceChildren(...welcome);
    output.parentElement.classList.remove("has-results");
  }

  function beginTimedAttempt() {
    reading.closeAll();
    const hasTriedBefore = saved.best.get() !== null && editor.text() !== starter;
    const question = "Begin this attempt from the starter? Your code is kept under Versions.";
    if (hasTriedBefore && confirm(question)) startOver();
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
  return {
    enter() {
      // The lesson's exercise edits the same draft.
      if (editor.text() !== draft()) editor.replace(draft());
      warmUp(problem);
    },
  };
}
