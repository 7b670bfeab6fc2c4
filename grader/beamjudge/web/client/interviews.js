// The interviews that are stored in this browser. Each is named `interview-TIME`.
import { stored, storedNames } from "./store.js";

/** Its record, which only Python writes. That is text, so that loading a file never mixes two. */
export const storedInterview = (time) => stored(`interview-${time}:interview`);

/** Newest first. `record` is the stored text, and `name` the id of the round or problem. */
export function allInterviews() {
  const times = storedNames().flatMap((name) => name.match(/^interview-(\d{1,15}):interview$/)?.[1] ?? []);
  return times.sort((a, b) => b - a).flatMap((time) => {
    const record = storedInterview(time).get();
    try {
      const { name, stage } = JSON.parse(record);
      return [{ time, record, name, isDone: stage === "done" }];
    } catch {
      return [];
    }
  });
}

export function interviewLink({ name, time }) {
  return `#/my/interview/${encodeURIComponent(name)}/${time}`;
}
