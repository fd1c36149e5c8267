import { createSphere, type SphereOptions } from 'lowpoly-sphere';
import { h, getErrorMessage, onAbort } from './dom.ts';
import { createProgressMark } from './exercises/progress.ts';
import { lessons } from './lessons/index.ts';

export function showHome(page: HTMLElement, signal: AbortSignal) {
  function createSphereCanvas(options: SphereOptions) {
    const canvas = h('canvas');
    // Only one thumbnail needs the Earth's data, so the others do not wait for it.
    const dataLoaded = options.preset === 'earth' ? import('lowpoly-sphere/earth') : undefined;
    Promise.resolve(dataLoaded)
      .then(() => createSphere(canvas, options))
      .then(
        (sphere) => onAbort(signal, () => sphere.dispose()),
        (error: unknown) => canvas.replaceWith(h('p', { class: 'notice' }, getErrorMessage(error))),
      );
    return canvas;
  }

  const cards = lessons.map(({ slug, title, summary, thumbnail, exercises }, index) =>
    h(
      'li',
      {},
      h(
        'a',
        { href: `#${slug}` },
        h(
          'div',
          { inert: true },
          createSphereCanvas({ yaw: 20, pitch: 15, spin: 0, drag: 'none', ...thumbnail }),
        ),
        h(
          'div',
          {},
          h(
            'h2',
            {},
            h('span', {}, `${index + 1}`),
            ` ${title}`,
            createProgressMark(exercises, signal),
          ),
          h('p', {}, summary),
        ),
      ),
    ),
  );

  page.className = 'home';
  page.append(
    h(
      'div',
      { class: 'hero' },
      h(
        'div',
        {},
        h('h1', { tabindex: -1 }, 'From three rectangles to a lit planet'),
        h(
          'p',
          { class: 'lead' },
          'This planet is a few thousand flat triangles on a plain 2D canvas. These short lessons ' +
            'build it from nothing, and you write the renderer, one function at a time. You need ' +
            'JavaScript, and no 3D at all.',
        ),
        h(
          'p',
          { class: 'actions' },
          h('a', { class: 'button primary', href: '#corners' }, 'Start with lesson 1'),
          h('a', { class: 'button', href: '#renderer' }, 'Your renderer'),
          h('a', { class: 'button', href: '#sandbox' }, 'Sandbox'),
        ),
      ),
      createSphereCanvas({
        preset: 'planet',
        spin: 6,
        drag: 'object',
        alt: 'A low-poly planet, turning slowly',
      }),
    ),
    h('ol', { class: 'cards' }, ...cards),
  );
}
