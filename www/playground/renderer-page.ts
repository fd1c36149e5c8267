// The last page: the reader's functions, assembled into one file.
import { h, onAbort } from './dom.ts';
import { createSandboxedFrame } from './editor/runner.ts';
import { countPassed, loadPassedCode } from './exercises/progress.ts';
import { EXERCISE_NAMES, lessons } from './lessons/index.ts';
import { buildRendererHtml } from './renderer/build-html.ts';

export function showRendererPage(page: HTMLElement, signal: AbortSignal) {
  const html = buildRendererHtml(loadPassedCode);
  const fileUrl = URL.createObjectURL(new Blob([html], { type: 'text/html' }));
  onAbort(signal, () => URL.revokeObjectURL(fileUrl));
  const passedCount = countPassed(EXERCISE_NAMES);

  const items = lessons.flatMap(({ slug, exercises }) =>
    exercises.map((name) => {
      const isPassed = loadPassedCode(name) !== undefined;
      const status = h('span', {}, isPassed ? 'Yours' : 'To do');
      const link = h('a', { href: `#${slug}/${name}` }, h('code', {}, name), status);
      return h('li', { class: isPassed ? 'passed' : undefined }, link);
    }),
  );
  const summary =
    passedCount === EXERCISE_NAMES.length
      ? `You wrote all ${passedCount} of its functions.`
      : `You have written ${passedCount} of its ${EXERCISE_NAMES.length} functions. The lessons’ solutions stand in for the rest.`;

  page.className = 'lesson renderer';
  page.append(
    h('h1', { tabindex: -1 }, 'Your renderer'),
    h('p', {}, `This is one HTML file, with no library and no WebAssembly. ${summary}`),
    createSandboxedFrame('Your renderer', html),
    h(
      'p',
      { class: 'actions' },
      h(
        'a',
        { class: 'button primary', href: fileUrl, download: 'renderer.html' },
        'Download renderer.html',
      ),
      h('a', { class: 'button', href: '#sandbox' }, 'Open the sandbox'),
    ),
    h('h2', {}, 'Its functions'),
    h('p', {}, 'The file has the last version of each that passed its check.'),
    h('ol', { class: 'checklist' }, ...items),
  );
}
