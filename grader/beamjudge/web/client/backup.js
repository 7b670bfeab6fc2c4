// All of a visitor's work as one file, and adding such a file to the work that is here.
import { download } from "./page.js";
import { isObject, stored, storedNames } from "./store.js";
import { keepVersion } from "./versions.js";

const FORMAT = "beamjudge-work";
const VERSION = 1;
const MOST_MEGABYTES = 20;

export function saveWork() {
  const work = Object.fromEntries(storedNames().map((name) => [name, stored(name).get()]));
  const text = JSON.stringify({ format: FORMAT, version: VERSION, work }, null, 1);
  download(`${FORMAT}-${new Date().toISOString().slice(0, 10)}.json`, text);
}

/** Returns what happened, in words. */
export async function loadWork(file) {
  let entries;
  try {
    entries = await entriesOf(file);
  } catch (error) {
    return `${file.name} was not loaded: ${error.message} Your work here is unchanged.`;
  }
  const otherDrafts = [];
  const leftOut = [];
  for (const [name, theirs] of entries) {
    const [problem, fact] = name.split(":");
    const here = stored(name);
    const mine = here.get();
    if (same(mine, theirs) || theirs === null || same(theirs, here.fallback)) continue;
    if (same(mine, here.fallback)) here.announce(theirs);
    else if (fact === "draft") otherDrafts.push([problem, theirs]);
    else if (fact === "best" || fact === "hints") here.announce(Math.max(mine, theirs));
    // Half of one clock and half of another would be neither.
    else if (fact !== "timer" && fact !== "clock") here.announce(merged(mine, theirs, () => leftOut.push(name)));
  }
  for (const [problem, source] of otherDrafts) keepVersion(problem, source);

  const sentences = [`Loaded ${file.name}.`];
  if (otherDrafts.length) {
    const problems = otherDrafts.map(([problem]) => problem).join(", ");
    sentences.push(`Your drafts here are kept, and the file's are under Versions: ${problems}.`);
  }
  if (leftOut.length) {
    sentences.push(`Where these differ, yours are kept: ${[...new Set(leftOut)].join(", ")}.`);
  }
  return sentences.join(" ");
}

/** The whole file is checked before any of it is used. */
async function entriesOf(file) {
  if (file.size > MOST_MEGABYTES * 2 ** 20) throw new Error(`it is over ${MOST_MEGABYTES} MB.`);
  const saved = await new Response(file).json().catch(() => null);
  if (saved?.format !== FORMAT || !isObject(saved.work)) {
    throw new Error("it is damaged, or is not a file from “Save my work”.");
  }
  if (saved.version !== VERSION) throw new Error("it is from a newer version of this site.");
  const entries = Object.entries(saved.work);
  const bad = entries.find(([name, value]) => !stored(name).fits(value));
  if (bad) throw new Error(`its entry “${bad[0].slice(0, 80)}” is damaged.`);
  return entries;
}

/** Everything in `mine`, and whatever `theirs` adds to it. */
function merged(mine, theirs, onClash) {
  if (Array.isArray(mine) && Array.isArray(theirs)) {
    const known = new Set(mine.map((item) => JSON.stringify(item)));
    return [...mine, ...theirs.filter((item) => !known.has(JSON.stringify(item)))];
  }
  if (isObject(mine) && isObject(theirs)) {
    const shared = Object.keys(mine).filter((key) => Object.hasOwn(theirs, key));
    const joined = shared.map((key) => [key, merged(mine[key], theirs[key], onClash)]);
    return { ...theirs, ...mine, ...Object.fromEntries(joined) };
  }
  if (!same(mine, theirs)) onClash();
  return mine;
}

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
