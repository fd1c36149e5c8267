// Renders a lesson's Markdown to HTML. docs/playground.md lists the directives.
import { classHighlighter, highlightCode } from '@lezer/highlight';
import { parser as javascriptParser } from '@lezer/javascript';
import { parser as rustParser } from '@lezer/rust';
import { Marked } from 'marked';
import temml from 'temml';
import { ScriptError } from '../lib/run.ts';
import { findRustItem } from './rust-item.ts';

/** Longer excerpts start collapsed. */
const MAX_EXPANDED_LINE_COUNT = 26;

const escapeHtml = (text: string) => text.replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);

function highlightSyntax(code: string, parser: typeof rustParser) {
  let html = '';
  highlightCode(
    code,
    parser.parse(code),
    classHighlighter,
    (text, className) =>
      (html += className
        ? `<span class="${className}">${escapeHtml(text)}</span>`
        : escapeHtml(text)),
    () => (html += '\n'),
  );
  return html;
}

function renderRustExcerpt(crateSources: Map<string, string>, reference: string) {
  const { path, line, code } = findRustItem(crateSources, reference);
  const open = code.split('\n').length <= MAX_EXPANDED_LINE_COUNT ? ' open' : '';
  return `<details class="rust"${open}>
<summary><code>${escapeHtml(reference)}</code><span>${escapeHtml(path)}:${line}</span></summary>
<pre tabindex="0"><code>${highlightSyntax(code, rustParser)}</code></pre></details>`;
}

function renderExercise(name: string, hintHtml: string, solution: string | undefined) {
  if (!solution) throw new ScriptError(`The exercise ${name} has no solution`);
  const code = highlightSyntax(solution.slice(solution.indexOf('*/\n') + 3), javascriptParser);
  return `<div class="workbench exercise" data-exercise="${name}">
<details class="hint"><summary>Hint</summary><p>${hintHtml}</p></details>
<details class="solution"><summary>Solution</summary><pre tabindex="0"><code>${code}</code></pre></details>
</div>`;
}

/** The code that lessons quote: Rust files by path, and solutions by function name. */
export interface QuotedSources {
  crateSources: Map<string, string>;
  solutions: Record<string, string>;
}

export function renderLesson(source: string, { crateSources, solutions }: QuotedSources) {
  /** The colour class of each symbol, from a `::symbols` directive to the next heading. */
  let symbolColors = new Map<string, string>();

  const renderMath = (tex: string) =>
    temml
      .renderToString(tex, { throwOnError: true, wrap: 'none' })
      .replace(/<mi(?: class="([^"]*)")?([^>]*)>(.)<\/mi>/g, (html, classes = '', rest, symbol) => {
        const color = symbolColors.get(symbol);
        return color ? `<mi class="symbol ${color} ${classes}"${rest}>${symbol}</mi>` : html;
      });

  function renderDirective(directive: string, text: string) {
    const [name] = text.split(/\s/, 1);
    const renderRest = () => markdown.parseInline(text.slice(name.length), { async: false });
    switch (directive) {
      case 'rust':
        return renderRustExcerpt(crateSources, text);
      case 'figure':
        return `<figure data-figure="${name}"><figcaption>${renderRest()}</figcaption></figure>`;
      case 'exercise':
        return renderExercise(name, renderRest(), solutions[name]);
      case 'symbols':
        symbolColors = new Map(
          text.split(/\s+/).map((pair) => pair.split('=') as [string, string]),
        );
        return '';
      default:
        throw new ScriptError(`Unknown directive ::${directive}`);
    }
  }

  const markdown: Marked = new Marked<string, string>({
    renderer: {
      heading() {
        symbolColors.clear();
        return false;
      },
      code({ lang, text }) {
        if (lang === 'js') return `<pre data-example>${escapeHtml(text)}\n</pre>`;
        if (lang !== 'math') return false;
        const formulas = text.split('\n').map((tex) => renderMath(`\\displaystyle ${tex}`));
        return `<div class="formula">${formulas.join('')}</div>`;
      },
      paragraph({ text }) {
        const [, directive, rest] = /^::(\w+) (.*)$/s.exec(text) ?? [];
        return directive ? renderDirective(directive, rest) : false;
      },
    },
    extensions: [
      {
        name: 'math',
        level: 'inline',
        start: (text) => text.indexOf('$'),
        tokenizer(text) {
          const [raw, tex, punctuation] = /^\$([^$]+)\$([.,:;]?)/.exec(text) ?? [];
          return raw ? { type: 'math', raw, tex, punctuation } : undefined;
        },
        // Browsers would otherwise break the line between a formula and its punctuation.
        renderer: ({ tex, punctuation }) =>
          `<span class="nowrap">${renderMath(tex)}${punctuation}</span>`,
      },
      {
        name: 'colored',
        level: 'inline',
        start: (text) => text.indexOf('['),
        tokenizer(text) {
          const [raw, words, color] = /^\[([^\]]+)\]\{(\w+)\}/.exec(text) ?? [];
          return raw ? { type: 'colored', raw, words, color } : undefined;
        },
        renderer: ({ words, color }) => `<span class="term ${color}">${escapeHtml(words)}</span>`,
      },
    ],
  });
  return markdown.parse(source, { async: false });
}
