// CodeMirror, set up for Python.
import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentWithTab,
  isolateHistory,
} from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, highlightActiveLineGutter, keymap, lineNumbers } from "@codemirror/view";
import { highlighter } from "./highlight.js";

const markAt = StateEffect.define();
const faulty = Decoration.line({ class: "cm-faulty", attributes: { title: "Look at this line" } });
// After any edit, the report that chose the line is out of date.
const markedLine = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, docChanged }) {
    const effect = effects.find((each) => each.is(markAt));
    if (effect) return Decoration.set(effect.value.map((start) => faulty.range(start)));
    return docChanged ? Decoration.none : marks;
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** `onChange` hears of every change. Ctrl/⌘+Enter is left for the page to handle. */
export function createEditor(parent, text, onChange) {
  const keys = [...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, indentWithTab];
  const view = new EditorView({
    parent,
    doc: text,
    extensions: [
      pythonLanguage,
      syntaxHighlighting(highlighter),
      indentUnit.of("    "),
      indentOnInput(),
      lineNumbers(),
      highlightActiveLineGutter(),
      bracketMatching(),
      closeBrackets(),
      history(),
      markedLine,
      keymap.of(keys.filter(({ key }) => key !== "Mod-Enter")),
      EditorView.contentAttributes.of({ "aria-label": "Your code" }),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) onChange(update.state.doc.toString());
      }),
    ],
  });
  return {
    text: () => view.state.doc.toString(),
    /** Marks one line, counted from 1, or none. */
    mark(number) {
      const { doc } = view.state;
      const starts = number && number <= doc.lines ? [doc.line(number).from] : [];
      view.dispatch({ effects: markAt.of(starts) });
      // Only the editor scrolls. On a phone, the page must stay at the report.
      for (const start of starts) {
        const { scrollDOM } = view;
        const top = view.lineBlockAt(start).top - scrollDOM.scrollTop;
        const height = scrollDOM.clientHeight;
        if (top < 0 || top > height - 3 * view.defaultLineHeight) scrollDOM.scrollTop += top - height / 2;
      }
    },
    /** Scrolls the editor, and not the page, to the last line. */
    showEnd() {
      view.requestMeasure({ read() {}, write: () => (view.scrollDOM.scrollTop = view.scrollDOM.scrollHeight) });
    },
    /** One step, which Undo takes back. */
    replace(insert) {
      const changes = { from: 0, to: view.state.doc.length, insert };
      view.dispatch({ changes, annotations: isolateHistory.of("full") });
    },
  };
}
