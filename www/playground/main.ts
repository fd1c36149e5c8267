import { queryRequired, h, getErrorMessage } from './dom.ts';
import { createProgressMark } from './exercises/progress.ts';
import { showHome } from './home.ts';
import { EXERCISE_NAMES, lessons } from './lessons/index.ts';
import { restoreScrollPosition } from './scroll-restoration.ts';

const main = queryRequired('main');
const contents = queryRequired('#contents');
let routeController: AbortController | undefined;

contents.append(
  h(
    'ol',
    {},
    ...lessons.map(({ slug, title, exercises }) =>
      h('li', {}, h('a', { href: `#${slug}` }, title, createProgressMark(exercises))),
    ),
  ),
  h('a', { href: '#renderer' }, 'Your renderer', createProgressMark(EXERCISE_NAMES)),
  h('a', { href: '../../index.html' }, 'The lowpoly-sphere demo'),
);
contents.addEventListener('click', () => contents.togglePopover(false));

/** Fills `page` for a URL fragment such as `#light` or `#sandbox/<link>`. */
async function showRoute(page: HTMLElement, slug: string, rest: string, signal: AbortSignal) {
  const lesson = lessons.find((lesson) => lesson.slug === slug);
  if (lesson) {
    await (await import('./lesson.ts')).showLesson(page, lesson, signal);
  } else if (slug === 'renderer') {
    (await import('./renderer-page.ts')).showRendererPage(page, signal);
  } else if (slug === 'sandbox') {
    const { showSandbox } = await import('./sandbox/page.ts');
    await showSandbox(page, rest, signal);
  } else {
    showHome(page, signal);
    if (slug) page.prepend(createNotice('No lesson has that address. Here are all of them.'));
  }
}

function createNotice(text: string) {
  return h('p', { class: 'notice', role: 'alert' }, text);
}

async function showCurrentRoute() {
  const isFirstPage = !routeController;
  routeController?.abort();
  const { signal } = (routeController = new AbortController());
  const [slug = '', ...rest] = location.hash.slice(1).split('/');

  const page = h('article');
  main.replaceChildren(page);
  for (const link of document.querySelectorAll<HTMLAnchorElement>('nav a[href^="#"]')) {
    link.ariaCurrent = link.hash === `#${slug}` ? 'page' : null;
  }
  try {
    await showRoute(page, slug, rest.join('/'), signal);
  } catch (error) {
    page.replaceChildren(createNotice(`This page could not be shown: ${getErrorMessage(error)}`));
  }
  if (signal.aborted) return;

  const heading = page.querySelector('h1');
  document.title = `${heading?.textContent ?? 'Error'} · lowpoly-sphere playground`;
  // `#camera/rotatePoint` addresses an exercise.
  const exercises = [...page.querySelectorAll<HTMLElement>('[data-exercise]')];
  const target = exercises.find(({ dataset }) => dataset.exercise === rest[0]);
  restoreScrollPosition(page, target, signal);
  if (!isFirstPage) heading?.focus({ preventScroll: true });
}

queryRequired('.skip-link').addEventListener('click', (event) => {
  // The fragment is the route, so the link must not change it.
  event.preventDefault();
  main.querySelector('h1')?.focus();
});
addEventListener('hashchange', () => void showCurrentRoute());
void showCurrentRoute();
