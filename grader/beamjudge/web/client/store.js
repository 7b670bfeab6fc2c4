// Drafts and progress, in localStorage. Each fact has its own key, so tabs do not undo each other.

// Sites on one host share their storage, so the key holds this site's path.
const PREFIX = `beamjudge:v1:${new URL(".", location.href).pathname}:`;

export const isObject = (value) => value?.constructor === Object;
const isText = (value) => typeof value === "string";
const isTime = (value) => Number.isFinite(value) && value >= 0 && value < 8e15;
const isVersion = (value) => isText(value?.source) && isText(value.label) && isTime(value.at);

/** What is remembered about each problem: its value until one is stored, and its shape. */
const FACTS = {
  draft: { fallback: null, fits: isText },
  // Null until a real attempt has been judged.
  best: { fallback: null, fits: (score) => Number.isFinite(score) && score >= 0 && score <= 1 },
  hints: { fallback: 0, fits: (count) => Number.isInteger(count) && count >= 0 },
  mistakes: { fallback: [], fits: (list) => Array.isArray(list) && list.every(isText) },
  // From release 0.2.0. interview.js carries on from it.
  timer: {
    fallback: { elapsed: 0, since: null },
    fits: (timer) => Number.isFinite(timer.elapsed) && (timer.since === null || isTime(timer.since)),
  },
  versions: { fallback: [], fits: (list) => Array.isArray(list) && list.every(isVersion) },
  // The lesson's cells that the visitor has edited.
  cells: { fallback: {}, fits: isObject },
};

/** The same for interviews and review. */
const SESSION_FACTS = {
  interview: { fits: isText },
  clock: { fallback: { seconds: 0, at: 0 }, fits: (clock) => isTime(clock.seconds) && isTime(clock.at) },
  answer: { fits: isText },
  review: { fits: isObject },
};

// The values that the browser refused to store, by key. They last as long as the page.
const unsaved = new Map();

class Stored {
  constructor(key, { fallback = null, fits = () => true } = {}) {
    Object.assign(this, { key, fallback });
    this.fits = (value) => value === null || fits(value);
  }

  get() {
    if (unsaved.has(this.key)) return unsaved.get(this.key) ?? this.fallback;
    try {
      const value = JSON.parse(localStorage.getItem(this.key));
      return (this.fits(value) ? value : null) ?? this.fallback;
    } catch {
      return this.fallback;
    }
  }

  set(value) {
    unsaved.set(this.key, value);
    // There may be room again for what was refused earlier.
    for (const [key, waiting] of unsaved) {
      try {
        localStorage.setItem(key, JSON.stringify(waiting));
        unsaved.delete(key);
      } catch {
        // It stays in `unsaved`.
      }
    }
    document.getElementById("unsaved").hidden = !hasUnsavedWork();
  }

  remove() {
    unsaved.delete(this.key);
    try {
      localStorage.removeItem(this.key);
    } catch {
      // This browser allows the site no storage.
    }
  }

  /** Calls back when another tab, or a loaded file, changes the value. */
  watch(listener) {
    addEventListener("storage", (event) => {
      if (event.key === this.key && event.newValue !== null) listener(this.get());
    });
  }

  /** Tells this tab's watchers too. */
  announce(value) {
    this.set(value);
    dispatchEvent(new StorageEvent("storage", { key: this.key, newValue: JSON.stringify(value) }));
  }
}

export const theme = new Stored("beamjudge:v1:theme");

/** One piece of the visitor's work. Those about a problem are named `PROBLEM:FACT`. */
export function stored(name) {
  const fact = name.split(":").at(-1);
  return new Stored(PREFIX + name, FACTS[fact] ?? SESSION_FACTS[fact]);
}

/** Each of the facts about one problem. */
export function record(problem) {
  return Object.fromEntries(Object.keys(FACTS).map((fact) => [fact, stored(`${problem}:${fact}`)]));
}

/** The names of everything that is stored for this site. */
export function storedNames() {
  const keys = new Set(unsaved.keys());
  try {
    for (const key of Object.keys(localStorage)) keys.add(key);
  } catch {
    // This browser allows the site no storage.
  }
  return [...keys].filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
}

const hasUnsavedWork = () => [...unsaved.keys()].some((key) => key.startsWith(PREFIX));

addEventListener("beforeunload", (event) => hasUnsavedWork() && event.preventDefault());
