/** The CodeMirror part of `ExpressionField`, which loads it on demand. */
import {
  acceptCompletion,
  autocompletion,
  closeCompletion,
  completionStatus,
  selectedCompletion,
  setSelectedCompletion,
} from '@codemirror/autocomplete';
import { history, standardKeymap } from '@codemirror/commands';
import { Prec, Compartment, type Extension, Transaction } from '@codemirror/state';
import { Decoration, EditorView, keymap, placeholder } from '@codemirror/view';
import type { Span } from '#shared/table/expressions/expression';
import { listCompletions, type Vocabulary } from './completions';

export interface EditorProps {
  text: string;
  placeholder?: string;
  errorSpan?: Span;
  /** Whether the text has been applied. That clears the history, since Undo then acts on the workspace. */
  isCommitted: boolean;
  /** Of the editable element. */
  attributes: Record<string, string>;
}

export interface EditorListeners {
  getVocabulary(): Vocabulary;
  onChange(text: string): void;
  onSubmit(): void;
}

export interface Editor {
  update(props: EditorProps): void;
  focus(): void;
  destroy(): void;
}

const errorMark = Decoration.mark({ class: 'error-mark' });

/** An empty span, as at an unexpected end, marks the character before it. */
function createErrorMarks(span: Span | undefined, text: string): Extension {
  const end = Math.min(span?.end ?? 0, text.trimEnd().length);
  const marks = span && end > 0 ? [errorMark.range(Math.min(span.start, end - 1), end)] : [];
  return EditorView.decorations.of(Decoration.set(marks));
}

function acceptSelectedOrFirst(view: EditorView): boolean {
  if (completionStatus(view.state) === 'active' && !selectedCompletion(view.state))
    view.dispatch({ effects: setSelectedCompletion(0) });
  return acceptCompletion(view);
}

export function createEditor(parent: HTMLElement, listeners: EditorListeners): Editor {
  const [compartment, historyCompartment] = [new Compartment(), new Compartment()];
  let isUpdating = false;
  const view = new EditorView({
    parent,
    extensions: [
      compartment.of([]),
      historyCompartment.of(history()),
      // Completions that are not yet shown must not consume Escape.
      Prec.highest(
        keymap.of([
          {
            key: 'Escape',
            run: (target) => (completionStatus(target.state) === 'pending' && closeCompletion(target), false),
          },
        ]),
      ),
      autocompletion({
        icons: false,
        // Enter would otherwise turn a final parameter c into ceiling().
        selectOnOpen: false,
        override: [(context) => listCompletions(context, listeners.getVocabulary())],
      }),
      keymap.of([
        {
          key: 'Enter',
          run: (target) => (closeCompletion(target), listeners.onSubmit(), true),
          shift: () => true,
        },
        { key: 'Tab', run: acceptSelectedOrFirst },
        ...standardKeymap,
      ]),
      EditorView.lineWrapping,
      EditorView.clipboardInputFilter.of((text) => text.replace(/\s*[\r\n]+\s*/g, ' ')),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged && !isUpdating) listeners.onChange(state.doc.toString());
      }),
    ],
  });
  return {
    update({ text, placeholder: hint, errorSpan, isCommitted, attributes }) {
      const { doc } = view.state;
      const changes = { from: 0, to: doc.length, insert: text };
      isUpdating = true;
      view.dispatch({
        ...(doc.toString() !== text && { changes, selection: { anchor: text.length } }),
        annotations: Transaction.addToHistory.of(false),
        effects: compartment.reconfigure([
          createErrorMarks(errorSpan, text),
          EditorView.contentAttributes.of({ tabindex: '0', 'aria-multiline': 'false', ...attributes }),
          hint ? placeholder(hint) : [],
        ]),
      });
      isUpdating = false;
      if (isCommitted)
        for (const extension of [[], history()])
          view.dispatch({ effects: historyCompartment.reconfigure(extension) });
    },
    focus: () => view.focus(),
    destroy: () => view.destroy(),
  };
}
