// The problem page: the spec and its hints, beside a draft to run or submit.
import { noteVerdict } from "./progress.js";
import { createReading } from "./reading.js";
import { ask, warmUp } from "./runtime.js";
import { record } from "./store.js";
import { createWorkbench } from "./workbench.js";

export function mount(root, problem) {
  const { starter, file } = root.dataset;
  const reading = createReading(root.querySelector(".reading"), problem, record(problem).hints);
  const workbench = createWorkbench(root, {
    problem,
    name: problem,
    file,
    starter,
    judge: {
      check: (source, examples, signal) => ask(["check", problem, source, examples], signal),
      followUp: (source, signal) => ask(["follow_up", problem, source], signal),
    },
    onVerdict(report, source) {
      noteVerdict(problem, source, report);
      if (report.score === 1) reading.showQuestions();
    },
    onReset: reading.closeAll,
  });
  return {
    enter() {
      workbench.refresh();
      warmUp(problem);
    },
  };
}
