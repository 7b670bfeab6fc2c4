// Earlier versions of a draft: each one that was submitted, and each that was about to be replaced.
import { element } from "./page.js";
import { record } from "./store.js";

const NOT_SUBMITTED = "draft";

/** `label` is the verdict in words. Without one, a version that is already kept stays as it is. */
export function keepVersion(problem, source, label) {
  const { versions } = record(problem);
  const others = versions.get().filter((version) => version.source !== source);
  if (!label && others.length < versions.get().length) return;
  versions.set([...others, { source, label: label ?? NOT_SUBMITTED, at: Date.now() }]);
}

/** Opens the dialog that lists them, newest first. `restore` is given the chosen one's source. */
export function showVersions(dialog, problem, restore) {
  const { versions } = record(problem);

  function row({ source, label, at }) {
    const when = new Date(at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const summary = element("summary", {}, element("strong", {}, label), " ", when);
    const choose = () => {
      dialog.close();
      restore(source);
    };
    const remove = () => {
      if (!confirm("Delete this version for good?")) return;
      versions.set(versions.get().filter((version) => version.source !== source));
      fill();
    };
    return element(
      "li",
      {},
      element("details", {}, summary, element("pre", { tabIndex: 0 }, source)),
      element("button", { onclick: choose }, "Restore"),
      element("button", { onclick: remove, className: "quiet" }, "Delete"),
    );
  }

  function fill() {
    const newestFirst = [...versions.get()].sort((a, b) => b.at - a.at);
    dialog.querySelector("ol").replaceChildren(...newestFirst.map(row));
  }

  fill();
  dialog.showModal();
}
