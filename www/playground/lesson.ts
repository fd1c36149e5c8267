import { h } from './dom.ts';
import { createWorkbench } from './editor/workbench.ts';
import { mountExercise } from './exercises/exercise.ts';
import { lessons, type Lesson } from './lessons/index.ts';

export async function showLesson(page: HTMLElement, lesson: Lesson, signal: AbortSignal) {
  const { html, figures } = await lesson.load();
  const index = lessons.indexOf(lesson);

  page.className = 'lesson';
  page.innerHTML = html;
  page.prepend(
    h('p', { class: 'lesson-number' }, `Lesson ${index + 1} of ${lessons.length}`),
    h('h1', { tabindex: -1 }, lesson.title),
  );

  for (const container of page.querySelectorAll<HTMLElement>('[data-figure]')) {
    const mountFigure = figures[container.dataset.figure ?? ''];
    if (!mountFigure) throw new Error(`Unknown figure: ${container.dataset.figure}`);
    mountFigure(container, signal);
  }
  for (const example of page.querySelectorAll('[data-example]')) {
    const defaultCode = example.textContent;
    example.replaceWith(createWorkbench({ draftKey: lesson.slug, defaultCode, signal }).element);
  }

  const exerciseContainers = [...page.querySelectorAll<HTMLElement>('[data-exercise]')];
  await Promise.all(exerciseContainers.map((container) => mountExercise(container, signal)));

  const previous = lessons[index - 1] ?? { slug: '', title: 'All lessons' };
  const next = lessons[index + 1] ?? { slug: 'renderer', title: 'Your renderer' };
  page.append(
    h(
      'nav',
      { class: 'pager', 'aria-label': 'Previous and next' },
      h('a', { href: `#${previous.slug}`, rel: 'prev' }, h('small', {}, 'Back'), previous.title),
      h('a', { href: `#${next.slug}`, rel: 'next' }, h('small', {}, 'Next'), next.title),
    ),
  );
}
