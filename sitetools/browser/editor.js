// The editor of the examples: CodeMirror, bundled at build time, in the colours of the page.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { HighlightStyle, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorView, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const kinds = {
  keyword: tags.keyword,
  string: [tags.string, tags.special(tags.string)],
  number: tags.number,
  comment: tags.comment,
  constant: [tags.bool, tags.null],
  function: tags.function(tags.definition(tags.variableName)),
  operator: tags.operator,
};
const colours = HighlightStyle.define(
  Object.entries(kinds).map(([kind, tag]) => ({ tag, color: `var(--md-code-hl-${kind}-color)` })),
);

// Tab is left to the browser, so that a keyboard can always leave the editor.
export function open(parent, doc, { label, onChange, onRun }) {
  const runKey = (key) => ({ key, run: () => (onRun(), true) });
  return new EditorView({
    parent,
    doc,
    selection: { anchor: doc.length },
    extensions: [
      pythonLanguage,
      syntaxHighlighting(colours),
      history(),
      indentUnit.of("    "),
      indentOnInput(),
      keymap.of([runKey("Mod-Enter"), runKey("Shift-Enter"), ...defaultKeymap, ...historyKeymap]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) onChange(state.doc.toString());
      }),
    ],
  });
}
