// Generates the gallery's Markdown.
import type { SphereOptions } from 'lowpoly-sphere';
import { SECTIONS } from './scenes.ts';

export const GALLERY_PAGE = 'docs/gallery.md';
/** Width and height of an image in CSS pixels. Files are rendered at a pixel ratio of 2. */
export const IMAGE_SIZE = 160;

export function renderGalleryPage() {
  const sections = SECTIONS.map(({ title, description, scenes }) => {
    const rows = Object.entries(scenes).map(([name, options]) => {
      const image = `<img src="images/${name}.png" width="${IMAGE_SIZE}" alt="${name.replace('-', ': ')}">`;
      const attributes = formatAttributes(options).map((attribute) => `\`${attribute}\``);
      return `| ${image} | ${attributes.join(' ') || 'None'} |`;
    });
    return `## ${title}\n\n${description}\n\n| Image | Attributes |\n|---|---|\n${rows.join('\n')}\n`;
  });
  return `# Gallery

Each image is a \`<lowpoly-sphere>\` with the attributes beside it, ${IMAGE_SIZE} pixels wide at a pixel ratio
of 2, before it auto-rotates. In JavaScript the same [options](options.md) are camelCase.
\`npm run docs:gallery\` renders the images and writes this page from \`scripts/gallery/scenes.ts\`.

${sections.join('\n')}`;
}

function formatAttributes(options: SphereOptions) {
  return Object.entries(options).map(([name, value]) => {
    const attribute = name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
    const isRecord = [value].flat().some((item) => typeof item === 'object');
    if (isRecord) return `${attribute}='${JSON.stringify(value, null, 1).replace(/\n */g, ' ')}'`;
    return value === true ? attribute : `${attribute}="${[value].flat().join(', ')}"`;
  });
}
