// The front page: the visitor's progress on each problem, and saving and loading their work.
import { loadWork, saveWork } from "./backup.js";
import { allInterviews } from "./interviews.js";
import { actions } from "./page.js";
import { record } from "./store.js";

export function mountHome() {
  const root = document.getElementById("home");
  const chooser = root.querySelector("input[type=file]");
  actions(document.getElementById("unsaved"), { "save-work": saveWork });
  actions(root, { "save-work": saveWork, "load-work": () => chooser.click() });
  chooser.addEventListener("change", async () => {
    const [file] = chooser.files;
    if (file) document.getElementById("loaded").textContent = await loadWork(file);
    // Otherwise choosing the same file again would do nothing.
    chooser.value = "";
  });
  for (const change of ["storage", "pageshow"]) {
    addEventListener(change, () => root.hidden || showProgress());
  }
  return { root, enter: showProgress };
}

function showProgress() {
  const rows = [...document.querySelectorAll("#home [data-problem]")];
  for (const row of rows) {
    const { best, draft } = record(row.dataset.problem);
    const [status, words] = standing(best.get(), draft.get());
    row.dataset.status = status;
    row.querySelector(".standing").textContent = words;
  }
  const unsolved = rows.filter((row) => row.dataset.status !== "solved");
  const solved = rows.length - unsolved.length;
  document.getElementById("overall").value = solved;
  document.getElementById("solved").textContent = solved;
  document.getElementById("to-review").hidden = !solved;
  showRounds();

  const begun = unsolved.find((row) => row.dataset.status === "begun");
  // Someone who began further down the list is not sent back to the warm-ups.
  const firstSolved = rows.findIndex((row) => row.dataset.status === "solved");
  const onward = unsolved.find((row) => rows.indexOf(row) > firstSolved);
  const next = document.getElementById("continue");
  next.href = `#/${(begun ?? onward ?? unsolved[0] ?? rows[0]).dataset.problem}`;
  if (begun || solved) next.textContent = unsolved.length ? "Continue" : "Practise again";
}

function showRounds() {
  const interviews = allInterviews();
  for (const row of document.querySelectorAll("#home [data-round]")) {
    const latest = interviews.find((each) => each.name === row.dataset.round);
    row.dataset.status = latest?.isDone ? "solved" : "";
    row.querySelector(".standing").textContent = latest ? (latest.isDone ? "done" : "begun") : "";
  }
}

function standing(best, draft) {
  if (best === 1) return ["solved", "solved"];
  if (best !== null) return ["begun", `best ${Math.round(100 * best)}%`];
  return draft === null ? ["new", ""] : ["begun", "draft"];
}
