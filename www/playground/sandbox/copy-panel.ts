// The buttons that copy the design as a link or as source code.
import { createButton, getErrorMessage, h } from '../dom.ts';
import { inlineImages } from './images.ts';
import { encodeLink, type SharedState } from './share-link.ts';
import {
  createDefaultCode,
  createElementSnippet,
  createModuleSnippet,
  createScriptSnippet,
} from './snippets.ts';

const DIST_URL = new URL('../../dist/', location.href);

const getCode = async ({ options, code }: SharedState) =>
  code ?? createDefaultCode(await inlineImages(options));

const COPY_TARGETS: [string, string, (state: SharedState) => Promise<string>][] = [
  [
    'Link',
    'Opens this design in the sandbox.',
    (state) =>
      encodeLink(state).then(
        (link) => new URL(`#sandbox/${link}`, location.href).href,
        (cause: unknown) => {
          throw new Error(`This design does not fit in a link: ${getErrorMessage(cause)}.`, {
            cause,
          });
        },
      ),
  ],
  [
    'Element',
    'The custom element. Paste it into any page.',
    async ({ options }) => createElementSnippet(await inlineImages(options), DIST_URL),
  ],
  [
    'JavaScript',
    'The code below, edits included. Paste it into any page.',
    async (state) => createScriptSnippet(await getCode(state), DIST_URL),
  ],
  [
    'Module',
    'The same code for a project with a bundler.',
    async (state) => createModuleSnippet(await getCode(state)),
  ],
];

/** Creates the panel. `runAction` runs a copy and reports its result or its error. */
export function createCopyPanel(
  getState: () => SharedState,
  runAction: (action: () => Promise<string>) => unknown,
) {
  const fallback = h('textarea', { readonly: true, hidden: true, 'aria-label': 'Text to copy' });

  /** The Clipboard API is absent on plain HTTP, and the user can deny its permission. */
  async function copyText(label: string, text: string) {
    try {
      await navigator.clipboard.writeText(text);
      fallback.hidden = true;
      return `${label} copied.`;
    } catch (cause) {
      Object.assign(fallback, { value: text, hidden: false }).focus();
      fallback.select();
      throw new Error('Not copied: the clipboard is unavailable. Copy the selected text.', {
        cause,
      });
    }
  }

  const rows = COPY_TARGETS.flatMap(([label, description, createText]) => [
    createButton(label, () => runAction(async () => copyText(label, await createText(getState())))),
    h('span', {}, description),
  ]);
  return h(
    'section',
    { class: 'export-panel' },
    h('h2', {}, 'Copy'),
    h('div', { class: 'copy-targets' }, ...rows),
    fallback,
  );
}
