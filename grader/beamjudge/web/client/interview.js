// An interview: #/my/interview/NAME before it starts, and #/my/interview/NAME/TIME from then on.
import { createClock } from "./clock.js";
import { allInterviews, interviewLink, storedInterview } from "./interviews.js";
import { element, settings } from "./page.js";
import { noteVerdict } from "./progress.js";
import { warmUp } from "./runtime.js";
import { createSession } from "./session.js";
import { record, stored, storedNames } from "./store.js";

export function mount(root) {
  let open = null;
  return {
    enter(address) {
      if (open?.address !== address || !open.hasBegun) {
        open?.session.close();
        open = { address, ...openInterview(root, ...address.split("/")) };
      }
      open.clock.setWatched(true);
    },
    leave: () => open?.clock.setWatched(false),
  };
}

function openInterview(root, name, begunAt) {
  const time = begunAt || Date.now();
  const prefix = `interview-${time}`;
  const clock = createClock(root, stored(`${prefix}:clock`));
  const solved = () => Object.keys(settings.problems).filter((id) => record(id).best.get() === 1);
  const drafts = () =>
    storedNames()
      .filter((key) => key.startsWith(`${prefix}-`) && key.endsWith(":draft"))
      .map((key) => [key.slice(0, -":draft".length), stored(key).get()]);

  const session = createSession(root, {
    method: "interview",
    state: storedInterview(time),
    context: () => ({
      name,
      prefix,
      seconds: clock.seconds(),
      solved: solved(),
      drafts: Object.fromEntries(drafts()),
    }),
    workbenchFor: ({ code }) => ({
      onVerdict(report, source) {
        noteVerdict(code.problem, source, report);
        // The next part builds on what was accepted, whatever was typed while it was judged.
        if (report.verdict === "accepted") record(code.name).draft.set(source);
      },
    }),
    onPage(page) {
      if (page.step === "start") return listEarlier(root, name);
      if (!begunAt) {
        carryOnFromTimer(name, page, clock);
        return location.replace(interviewLink({ name, time }));
      }
      clock.show(page.clock);
      if (page.code) warmUp(page.code.problem);
    },
  });
  return { session, clock, hasBegun: Boolean(begunAt) };
}

function listEarlier(root, name) {
  const rows = allInterviews()
    .filter((each) => each.name === name)
    .map((each) => {
      const when = new Date(Number(each.time)).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
      const link = element("a", { href: interviewLink(each) }, each.isDone ? "Read the debrief" : "Carry on");
      return element("li", {}, link, ` · begun ${when}`);
    });
  root.querySelector(".earlier ul").replaceChildren(...rows);
  root.querySelector(".earlier").hidden = !rows.length;
}

/** Release 0.2.0 timed the draft itself. An unsolved attempt of that kind goes on here. */
function carryOnFromTimer(problem, page, clock) {
  const { timer, draft, best } = record(problem);
  const { elapsed, since } = timer.get();
  if ((!elapsed && since === null) || best.get() === 1) return;
  clock.add((elapsed + (since === null ? 0 : Date.now() - since)) / 1000);
  record(page.code.name).draft.set(draft.get());
  timer.set(null);
}
