// CodeMirror, set up for a few lines of Python.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const LABEL = "Your code. Shift and Enter runs it. To leave, press Escape and then Tab.";

// The classes that Pygments gives the code that cannot be edited.
const COLOURS = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], class: "k" },
  { tag: tags.string, class: "s" },
  { tag: [tags.number, tags.function(tags.definition(tags.variableName))], class: "mi" },
  { tag: tags.comment, class: "c1" },
]);

// A phone's keyboard, and text copied from a formula, bring marks that Python does not know.
const plain = (text) =>
  text
    .replace(/[“”]/g, '"')
    .replace(/[‘’]/g, "'")
    .replace(/−/g, "-")
    .replace(/\u00a0/g, " ");

export class Editor {
  constructor(listing, text, onEdit, onRun) {
    const run = () => (onRun(), true);
    this.view = new EditorView({
      doc: text,
      extensions: [
        keymap.of([
          { key: "Shift-Enter", run },
          { key: "Mod-Enter", run },
          indentWithTab,
          ...defaultKeymap,
          ...historyKeymap,
        ]),
        pythonLanguage,
        syntaxHighlighting(COLOURS),
        indentUnit.of("    "),
        EditorState.tabSize.of(4),
        indentOnInput(),
        bracketMatching(),
        history(),
        lineNumbers(),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": LABEL }),
        EditorView.clipboardInputFilter.of(plain),
        EditorView.inputHandler.of((view, from, to, typed) => {
          if (plain(typed) === typed) return false;
          view.dispatch({
            changes: { from, to, insert: plain(typed) },
            selection: { anchor: from + typed.length },
          });
          return true;
        }),
        EditorView.updateListener.of(
          ({ docChanged, state }) => docChanged && onEdit(state.doc.toString()),
        ),
      ],
    });
    listing.replaceWith(this.view.dom);
  }

  // As an edit, so that it can be undone.
  replace(text) {
    const { doc } = this.view.state;
    if (text !== doc.toString())
      this.view.dispatch({ changes: { from: 0, to: doc.length, insert: text } });
  }
}
