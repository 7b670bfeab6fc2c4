// Routes are #/, #/PROBLEM, #/PROBLEM/lesson[/SECTION] and #/PROBLEM/explore[/EDITS]. One page
// serves them all, so that Python loads once.
import { mountHome } from "./home.js";
import { keepOffline } from "./offline.js";
import { fetchText, fragment, settings, warn } from "./page.js";
import { theme } from "./store.js";

const MODULES = {
  solve: () => import("./solve.js"),
  lesson: () => import("./lesson.js"),
  explore: () => import("./explore.js"),
  interview: () => import("./interview.js"),
  review: () => import("./review.js"),
};
// #/my/interview/NAME and #/my/review belong to no one problem.
const my = { title: "Interviews and review", views: ["interview", "review"] };
const pages = { my, ...settings.furtherReading, ...settings.problems };
const main = document.getElementById("main");
const home = mountHome();
// Views are kept once opened, with their results and the editor's undo history.
const views = new Map();
let current = home;
let visits = 0;

function route() {
  const [encoded, name = "solve", ...section] = location.hash.slice(2).split("/");
  const problem = Object.keys(pages).find((id) => encodeURI(id) === encoded);
  if (!problem || !pages[problem].views.includes(name)) return {};
  return { problem, name, section: section.join("/") };
}

async function load(problem, name) {
  const [html, module] = await Promise.all([fetchText(`${problem}/${name}.html`), MODULES[name]()]);
  const root = fragment(html).firstElementChild;
  root.hidden = true;
  main.append(root);
  return { root, ...(await module.mount(root, problem)) };
}

function open(problem, name) {
  const key = `${problem}/${name}`;
  if (!views.has(key)) {
    views.set(key, load(problem, name));
    views.get(key).catch(() => views.delete(key));
  }
  return views.get(key);
}

function showHeader(problem, name) {
  const about = pages[problem];
  document.title = about ? `${about.title} · beamjudge` : "beamjudge";
  document.getElementById("crumb").textContent = about?.title ?? "";
  for (const link of document.querySelectorAll("#views a")) {
    const { view } = link.dataset;
    link.hidden = !about?.views.includes(view);
    link.href = view === "solve" ? `#/${problem}` : `#/${problem}/${view}`;
    link.ariaCurrent = view === name ? "page" : null;
  }
}

async function navigate() {
  const visit = ++visits;
  const { problem, name, section } = route();
  if (problem && visit === 1) home.root.hidden = true;
  let view = home;
  const isUnknown = !problem && !/^(#\/?)?$/.test(location.hash);
  warn(isUnknown ? `There is no page at ${location.hash.slice(0, 80)}. Here are the problems.` : "");
  try {
    if (problem) view = await open(problem, name);
  } catch (error) {
    warn(error.message);
  }
  if (visit !== visits) return;
  current.scrolled = scrollY;
  current.leave?.();
  current.root.hidden = true;
  current = view;
  view.root.hidden = false;
  showHeader(view === home ? undefined : problem, name);
  if (visit > 1) view.root.focus({ preventScroll: true });
  scrollTo(0, view.scrolled ?? 0);
  view.enter?.(section);
}

document.getElementById("theme").addEventListener("click", () => {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  dataset.theme = (dataset.theme ?? system) === "dark" ? "light" : "dark";
  theme.set(dataset.theme);
});
addEventListener("hashchange", navigate);
navigate();
keepOffline();
