// A lesson's code cells. Each shows its saved output until it is run.
import { EditorView } from "@codemirror/view";
import { createEditor } from "./editor.js";
import { highlightAll } from "./highlight.js";
import { element, fragment } from "./page.js";
import { fitPictures } from "./pictures.js";
import { noteVerdict } from "./progress.js";
import { showReport } from "./results.js";
import { ask, isReady } from "./runtime.js";
import { record } from "./store.js";
import { keepVersion } from "./versions.js";

export function createCells(root, problem) {
  const saved = record(problem);
  const cells = [...root.querySelectorAll(".cell")].map((box) => new Cell(box, saved));
  // The check is the Solve view's Submit, and no part of the lesson's Python.
  const program = cells.filter((cell) => cell.kind !== "check");
  const exercise = cells.find((cell) => cell.kind === "exercise");
  let checked = null;
  const staleness = () =>
    checked === null || checked === exercise.text() ? "" : "Your code has changed since this check.";

  async function run(cell, signal) {
    const texts = program.slice(0, program.indexOf(cell) + 1).map((each) => each.text());
    const request = ["run_cell", problem, texts, program.indexOf(exercise), saved.hints.get()];
    const { outputs, hintsSeen } = await ask(request, signal);
    if (hintsSeen > saved.hints.get()) saved.hints.set(hintsSeen);
    cell.show(...outputs.map(outputElement));
    return outputs.length ? "" : "Done. It printed nothing.";
  }

  async function check(cell, signal) {
    const source = exercise.text();
    const keep = (label) => source !== exercise.original && keepVersion(problem, source, label);
    const show = (report) => {
      showReport(cell.outputs, problem, report);
      fitPictures(cell.outputs);
      checked = source;
      if (report.verdict === "not-attempted") return;
      noteVerdict(problem, source, report);
      keep(report.headline);
    };
    keep();
    const report = await ask(["check", problem, source, false], signal);
    show(report);
    // If this is stopped or fails, the verdict stands.
    if (report.hasFollowUp) show(await ask(["follow_up", problem, source], signal).catch(() => report));
    return staleness();
  }

  program.forEach(({ box, kind }, index) => {
    // Errors name a cell by this number.
    if (kind === "code") box.querySelector(".tools").dataset.number = index + 1;
  });
  for (const cell of cells) cell.runner = cell.kind === "check" ? check : run;
  exercise?.box.addEventListener("edit", () => {
    for (const cell of cells.filter(({ kind }) => kind === "check")) cell.say(staleness());
  });
  showLeftovers(root.querySelector(".leftovers"), saved.cells.get(), cells);
  return { sync: () => exercise?.sync() };
}

class Cell {
  #editor = null;
  #stopper = null;

  constructor(box, saved) {
    Object.assign(this, { box, saved, kind: box.dataset.kind, key: box.dataset.key });
    this.source = box.querySelector(".source");
    this.outputs = box.querySelector(".outputs");
    this.original = this.source.textContent;
    this.savedOutputs = [...this.outputs.children];
    this.buttons = {};
    for (const button of box.querySelectorAll(".tools button")) {
      this.buttons[button.dataset.action] = button;
      button.addEventListener("click", () => this[button.dataset.action]());
    }
    if (!this.buttons.run || this.kind === "check") return;

    this.source.addEventListener("click", (event) => this.#editAt(event));
    box.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      this.run();
    });
    this.sync();
    (this.kind === "exercise" ? saved.draft : saved.cells).watch(() => this.sync());
  }

  text() {
    const edit = this.kind === "exercise" ? this.saved.draft.get() : this.saved.cells.get()[this.key];
    return this.buttons.run && typeof edit === "string" ? edit : this.original;
  }

  /** Shows the stored text, which another view or tab may have changed. */
  sync() {
    if (this.kind === "exercise" || this.text() !== this.original) this.#open();
    if (this.#editor && this.#editor.text() !== this.text()) this.#editor.replace(this.text());
    this.#showWhetherEdited();
  }

  async run() {
    if (this.#stopper) return;
    this.#setBusy(new AbortController());
    this.say(isReady() ? "Running…" : "Waiting for Python…");
    try {
      this.say(await this.runner(this, this.#stopper.signal));
    } catch (error) {
      this.say(error.message);
    }
    this.#setBusy(null);
  }

  stop() {
    this.#stopper?.abort();
  }

  edit() {
    this.#open().focus();
  }

  /** The editor's own Undo brings the edits back. */
  reset() {
    this.#editor.replace(this.original);
    this.outputs.replaceChildren(...this.savedOutputs);
    this.buttons.run.focus();
  }

  show(...parts) {
    this.outputs.replaceChildren(...parts);
    highlightAll(this.outputs);
    fitPictures(this.outputs);
  }

  say(words) {
    this.box.querySelector(".status").textContent = words;
  }

  /** An editor is made only when it is wanted, so that Tab passes by the other cells. */
  #open() {
    if (!this.#editor) {
      this.source.replaceChildren();
      this.#editor = createEditor(this.source, this.text(), (text) => this.#store(text));
      this.buttons.edit?.remove();
    }
    return EditorView.findFromDOM(this.source);
  }

  #editAt({ clientX: x, clientY: y }) {
    if (this.#editor || !getSelection().isCollapsed) return;
    const view = this.#open();
    view.focus();
    view.dispatch({ selection: { anchor: view.posAtCoords({ x, y }, false) } });
  }

  #store(text) {
    const edit = text === this.original ? undefined : text;
    if (text !== this.text()) {
      if (this.kind === "exercise") this.saved.draft.set(edit ?? null);
      else this.saved.cells.set({ ...this.saved.cells.get(), [this.key]: edit });
    }
    this.#showWhetherEdited();
    this.box.dispatchEvent(new Event("edit"));
  }

  #showWhetherEdited() {
    const isEdited = this.text() !== this.original;
    if (this.buttons.reset) this.buttons.reset.hidden = !isEdited;
    if (isEdited) this.box.querySelector("details")?.setAttribute("open", "");
    if (this.#stopper) return;
    const isStale = isEdited && this.outputs.children.length;
    this.say(isStale ? "Edited. Run it to bring the output up to date." : "");
  }

  #setBusy(stopper) {
    this.#stopper = stopper;
    this.outputs.ariaBusy = this.buttons.run.ariaDisabled = Boolean(stopper);
    if (document.activeElement === this.buttons.stop) this.buttons.run.focus();
    this.buttons.stop.hidden = !stopper;
  }
}

/** Python sends HTML only from the judge's own templates, and from Markdown that may hold none. */
function outputElement([kind, content]) {
  if (kind === "html") return element("div", { className: "result scrolls" }, fragment(content));
  if (kind === "note") return element("p", { className: "soft needs" }, content);
  return element("pre", { className: `result ${kind}` }, content);
}

function showLeftovers(place, edits, cells) {
  const keys = new Set(cells.filter((cell) => cell.buttons.run).map((cell) => cell.key));
  const left = Object.keys(edits).filter((key) => !keys.has(key));
  place.append(...left.map((key) => element("pre", {}, edits[key])));
  place.hidden = !left.length;
}
