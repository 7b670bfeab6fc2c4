// An editor with its Run and Submit buttons and its report. templates/workbench.html is its markup.
import { createEditor } from "./editor.js";
import { actions, download } from "./page.js";
import { offerInputs, showNotice, showReport } from "./results.js";
import { ask, isReady } from "./runtime.js";
import { record } from "./store.js";
import { keepVersion, showVersions } from "./versions.js";

const MODIFIER = /Mac|iPhone|iPad/.test(navigator.platform) ? "⌘" : "Ctrl ";

/**
 * The draft and its versions are stored under `name`. `judge` has `check(source, examples, signal)`
 * and `followUp(source, signal)`, which give reports. `onVerdict` hears of each submission's report.
 */
export function createWorkbench(root, { problem, name, file, starter, judge, onVerdict, onReset }) {
  const saved = record(name).draft;
  const output = root.querySelector(".output");
  const welcome = [...output.children];
  const status = root.querySelector(".status");
  const outOfDate = root.querySelector(".out-of-date");
  const draft = () => saved.get() ?? starter;
  const editor = createEditor(root.querySelector(".editor"), draft(), (text) => {
    if (text !== draft()) saved.set(text === starter ? null : text);
    showAge();
  });
  let run = null;
  // The code that the report on show is about.
  let judged = null;
  const buttons = actions(root, {
    run: () => check(true),
    submit: () => check(false),
    stop: () => run?.abort(),
    versions: () => showVersions(root.querySelector(".versions"), name, replaceDraft),
    download: () => download(file, editor.text()),
    reset() {
      if (!confirm("Start again from the starter? Your code is kept under Versions.")) return;
      startOver();
    },
  });

  async function check(examples) {
    if (run) return;
    const source = editor.text();
    setRun(new AbortController());
    status.textContent = isReady() ? "Running…" : "Waiting for Python…";
    if (!examples) keep(source);
    try {
      const report = await judge.check(source, examples, run.signal);
      show(report, source, examples);
      if (report.hasFollowUp) {
        status.textContent = "Looking for the faulty line…";
        // If this is stopped or fails, the verdict stands.
        show(await judge.followUp(source, run.signal).catch(() => report), source, examples);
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
    keep(source, report.headline);
    onVerdict(report, source);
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
    if (source !== starter && source.trim()) keepVersion(name, source, label);
  }

  function replaceDraft(source) {
    keep(editor.text());
    editor.replace(source);
  }

  function startOver() {
    run?.abort();
    replaceDraft(starter);
    onReset?.();
    clearReport();
    status.textContent = "";
    output.replaceChildren(...welcome);
    output.parentElement.classList.remove("has-results");
  }

  function setRun(controller) {
    run = controller;
    output.ariaBusy = Boolean(run);
    // Not `disabled`, which would drop the keyboard's focus.
    buttons.run.ariaDisabled = buttons.submit.ariaDisabled = Boolean(run);
    if (document.activeElement === buttons.stop) buttons.run.focus();
    buttons.stop.hidden = !run;
  }

  /** Shows the stored draft, which another tab or a lesson may have changed. */
  function refresh() {
    if (editor.text() !== draft()) editor.replace(draft());
  }

  addEventListener("keydown", (event) => {
    const isShown = root.isConnected && !root.closest("[hidden]");
    if (isShown && event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      check(!event.shiftKey);
    }
  });
  // Otherwise the next key pressed in this tab would overwrite the other tab's work.
  saved.watch(refresh);
  root.querySelector(".file").textContent = file;
  for (const key of root.querySelectorAll("kbd[data-keys]")) {
    Object.assign(key, { textContent: MODIFIER + key.dataset.keys, ariaHidden: true });
  }
  return { refresh, showEnd: editor.showEnd };
}
