// The pane beside the editor: the spec, hints, the solution and the follow-up questions.
import { highlight, highlightAll } from "./highlight.js";
import { actions, fetchText, warn } from "./page.js";

export function createReading(root, problem, hintsSeen) {
  const tabs = [...root.querySelectorAll("[data-tab]")];
  const hints = [...root.querySelectorAll(".hint")];
  const buttons = actions(root, { hint: openHint, solution: showSolution });

  function select(name) {
    for (const tab of tabs) tab.ariaPressed = tab.dataset.tab === name;
    for (const panel of root.querySelectorAll("[data-panel]")) {
      panel.hidden = panel.dataset.panel !== name;
    }
  }

  function refresh() {
    const seen = hintsSeen.get();
    hints.forEach((hint, index) => (hint.hidden = index >= seen));
    buttons.hint.hidden = seen >= hints.length;
    buttons.hint.textContent = seen ? "Open the next hint" : "Open a hint";
  }

  function openHint() {
    hintsSeen.set(hintsSeen.get() + 1);
    refresh();
    hints[hintsSeen.get() - 1]?.focus();
  }

  async function showSolution() {
    const block = root.querySelector(".solution");
    try {
      block.firstChild.textContent = await fetchText(`${problem}/solution.txt`);
    } catch (error) {
      return warn(error.message);
    }
    highlight(block.firstChild);
    block.hidden = false;
    buttons.solution.hidden = true;
    block.focus();
  }

  /** As it was before the first attempt. */
  function closeAll() {
    hintsSeen.set(0);
    refresh();
    root.querySelector(".solution").hidden = true;
    buttons.solution.hidden = false;
    for (const question of root.querySelectorAll(".question")) question.open = false;
    select("spec");
  }

  for (const tab of tabs) tab.addEventListener("click", () => select(tab.dataset.tab));
  hintsSeen.watch(refresh);
  highlightAll(root);
  refresh();
  return { closeAll, showQuestions: () => select("questions") };
}
