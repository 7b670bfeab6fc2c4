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

/** Puts a button under each input that the report shows. `run` gives what the code does with it. */
export function offerInputs(output, inputs, run) {
  for (const block of output.querySelectorAll(".report pre")) {
    const input = block.textContent;
    if (!inputs.includes(input)) continue;
    const result = element("div", { role: "status" });
    async function onclick() {
      const parts = await run(input);
      if (!parts) return;
      result.replaceChildren(consoleOf(parts));
      result.scrollIntoView({ block: "nearest" });
    }
    const button = element("button", { onclick }, "Run your code on this input");
    // After "yours" and "expected", so that they are beside the new result.
    block.parentElement.append(element("div", { className: "rerun" }, button, result));
  }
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
