// Shows what the judge said. Its report arrives as HTML, and everything else here stays text.
import { element, fragment, settings } from "./page.js";

export function showReport(output, problem, { html, verdict, score, mistake, lastHint, prints }) {
  const report = element("div", { className: "report" }, fragment(html));
  Object.assign(report.dataset, { verdict, score, mistake: mistake?.id ?? "" });
  if (mistake?.section && settings.problems[problem].views.includes("lesson")) {
    const href = `#/${problem}/lesson/${encodeURIComponent(mistake.section)}`;
    report.append(element("a", { href, className: "button" }, "Read about this in the lesson"));
  }
  if (lastHint) {
    const summary = element("summary", {}, "Last hint: show the edit");
    const parts = lastHint.split("`").map((text, at) => (at % 2 ? element("code", {}, text) : text));
    report.querySelector(".faulty-line").append(element("details", {}, summary, ...parts));
  }
  show(output, ...(prints.length ? [consoleOf(prints)] : []), report);
}

export function showNotice(output, message) {
  show(output, element("p", { className: "callout lost notice" }, message));
}

function consoleOf(prints) {
  const parts = prints.flatMap(([label, text]) => [
    element("small", {}, label),
    element("pre", {}, text),
  ]);
  const properties = { className: "console", role: "log", ariaLabel: "Console", tabIndex: 0 };
  return element("div", properties, ...parts);
}

function show(output, ...parts) {
  output.replaceChildren(...parts);
  output.parentElement.classList.add("has-results");
  output.scrollTop = 0;
  // On a phone, the results may be below the screen.
  if (output.getBoundingClientRect().top > 0.75 * innerHeight) {
    output.previousElementSibling.scrollIntoView({ block: "center" });
  }
}
