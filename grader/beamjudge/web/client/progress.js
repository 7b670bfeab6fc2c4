// What a submission adds to the visitor's record of a problem, wherever on the site they made it.
import { record } from "./store.js";
import { keepVersion } from "./versions.js";

export function noteVerdict(problem, source, report) {
  const { best, mistakes } = record(problem);
  best.set(Math.max(report.score, best.get() ?? 0));
  if (report.mistakeIds.length) mistakes.set([...new Set([...mistakes.get(), ...report.mistakeIds])]);
  if (report.verdict === "accepted") keepVersion(problem, source, report.headline);
}
