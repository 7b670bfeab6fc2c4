// Today's review, at #/my/review.
import { allInterviews } from "./interviews.js";
import { settings } from "./page.js";
import { noteVerdict } from "./progress.js";
import { createSession } from "./session.js";
import { record, stored, storedNames } from "./store.js";
import { keepVersion } from "./versions.js";

export function mount(root) {
  let session = null;
  return {
    enter() {
      // It may be another day by now, and the visitor may have solved more.
      if (session && root.querySelector(".editor")) return;
      session?.close();
      const state = stored("review");
      session = createSession(root, { method: "review", state, context, workbenchFor, onPage: tidy });
    },
  };
}

function context() {
  const problems = Object.keys(settings.problems).map((problem) => {
    const { best, hints, mistakes, versions, draft } = record(problem);
    const facts = Object.entries({ best, hints, mistakes, versions, draft });
    return [problem, Object.fromEntries(facts.map(([name, fact]) => [name, fact.get()]))];
  });
  return {
    now: Date.now() / 1000,
    minutesEastOfUtc: -new Date().getTimezoneOffset(),
    problems: Object.fromEntries(problems),
    interviews: allInterviews().map((each) => each.record),
  };
}

/** Frees the storage of the tasks that are over. A rewrite is kept under its problem's Versions. */
function tidy({ step }) {
  for (const name of storedNames()) {
    const value = stored(name).get();
    if (!name.startsWith("review-") || name.startsWith(`${step}:`)) continue;
    const problem = name.match(/^review-[\d-]+-rewrite-(.+)-0:draft$/)?.[1];
    if (problem && value) keepVersion(problem, value);
    stored(name).remove();
  }
}

function workbenchFor({ code, isHunt }) {
  // A planted fault is not the visitor's mistake, nor is the mended code their new work.
  return { onVerdict: (report, source) => isHunt || noteVerdict(code.problem, source, report) };
}
