// Checks SVG output with the browser's XML and HTML parsers.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { renderSvg } from 'lowpoly-sphere';
import { scenes } from '../support/scenes.js';
import { useSite } from '../support/site.js';

const ELEMENTS = [
  'svg',
  'title',
  'style',
  'rect',
  'g',
  'path',
  'circle',
  'image',
  'linearGradient',
  'radialGradient',
  'stop',
];
const MARKUP = [
  '</title><script>document.title = 1</script>',
  '"><path onclick="1"/><!--',
  "' onload='1",
  ']]><![CDATA[ &amp; &#60; &nothing; & <?pi',
  '</svg></style><b>',
];

const site = await useSite();

function parseSvg(page, svg, type) {
  const parse = (svg, type) => {
    const parsed = new DOMParser().parseFromString(svg, type);
    const elements = [...(parsed.body ?? parsed).querySelectorAll('*')];
    return {
      names: [...new Set(elements.map((element) => element.localName))],
      attributes: [...new Set(elements.flatMap((element) => element.getAttributeNames()))],
      title: parsed.querySelector('title')?.textContent,
      paths: elements.map((element) => element.getAttribute('d') ?? '').join(''),
    };
  };
  return page.evaluate(parse, svg, type);
}

test('every scene is well-formed, titled, and made of plain shapes', async () => {
  const page = await site.openHtml('');
  for (const [name, options] of [...scenes, ['empty', { opacity: 0 }]]) {
    const svg = await renderSvg({ ...options, alt: name });
    const { names, title, paths } = await parseSvg(page, svg, 'image/svg+xml');
    assert.deepEqual(
      names.filter((elementName) => !ELEMENTS.includes(elementName)),
      [],
      name,
    );
    assert.equal(title, name);
    assert.doesNotMatch(paths, /[^-\d. ,mlz]/i, name);
  }
});

test('alt stays text, in a file and inline in a page', async () => {
  const page = await site.openHtml('');
  for (const type of ['image/svg+xml', 'text/html']) {
    const plain = await parseSvg(page, await renderSvg(), type);
    for (const alt of [...MARKUP, 'Terre 🌍 地球']) {
      assert.deepEqual(await parseSvg(page, await renderSvg({ alt }), type), {
        ...plain,
        title: alt,
      });
    }
    for (const alt of ['a\0b', 'a\vb', 'a\ud800b', 'a\uffffb']) {
      const { title, names } = await parseSvg(page, await renderSvg({ alt }), type);
      assert.deepEqual(names, plain.names);
      assert.match(title, /^a.b$/);
    }
  }
});

test('a colour is rejected or normalised, never copied verbatim', async () => {
  for (const name of ['color', 'background', 'edgeColor', 'lightColor', 'palette']) {
    for (const markup of MARKUP) {
      await assert.rejects(renderSvg({ [name]: `red${markup}` }), RangeError);
    }
  }
  const svg = await renderSvg({ background: 'rgb(255 /* "><b> */ 0 0)' });
  assert.equal(svg, await renderSvg({ background: '#f00' }));
});
