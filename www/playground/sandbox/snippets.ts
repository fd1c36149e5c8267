// The design as source code to paste into a page.
import { formatAttribute, type JsonValue, type OptionOverrides } from './state.ts';

const CANVAS_HTML = '<canvas style="width: 480px; max-width: 100%; aspect-ratio: 1"></canvas>';
const MAX_LINE_LENGTH = 100;

const needsEarthData = ({ preset, terrain, countryColors }: OptionOverrides) =>
  String(preset).startsWith('earth') || terrain === 'earth' || countryColors !== undefined;

const toKebabCase = (name: string) => name.replace(/[A-Z]/g, '-$&').toLowerCase();

/** Quotes an attribute value, with single quotes if that keeps JSON readable. */
function quoteAttribute(text: string) {
  const quote = text.includes('"') ? "'" : '"';
  const escaped = text.replace(RegExp(`[&<>${quote}]`, 'g'), (char) => `&#${char.charCodeAt(0)};`);
  return quote + escaped + quote;
}

const createScriptTag = (path: string, distUrl: URL) =>
  `<script src=${quoteAttribute(new URL(path, distUrl).href)}></script>`;

/** Returns the custom element, and the script in `distUrl` that defines it. */
export function createElementSnippet(options: OptionOverrides, distUrl: URL): string {
  const attributes = Object.entries(options).map(([name, value]) =>
    value === true
      ? toKebabCase(name)
      : `${toKebabCase(name)}=${quoteAttribute(formatAttribute(name, value))}`,
  );
  const singleLine = `<${['lowpoly-sphere', ...attributes].join(' ')}>`;
  const startTag =
    singleLine.length <= MAX_LINE_LENGTH
      ? singleLine
      : `<${['lowpoly-sphere', ...attributes].join('\n  ')}\n>`;
  const script = needsEarthData(options) ? 'lowpoly-earth.min.js' : 'lowpoly-sphere.min.js';
  return `${createScriptTag(script, distUrl)}\n${startTag}</lowpoly-sphere>\n`;
}

function formatLiteral(value: JsonValue): string {
  if (Array.isArray(value)) return `[${value.map(formatLiteral).join(', ')}]`;
  if (typeof value === 'string') {
    return `'${JSON.stringify(value).slice(1, -1).replaceAll('\\"', '"').replaceAll("'", "\\'")}'`;
  }
  if (typeof value !== 'object' || value === null) return String(value);
  const properties = Object.entries(value).map(
    ([key, item]) =>
      `${/^[a-z]\w*$/i.test(key) ? key : formatLiteral(key)}: ${formatLiteral(item)}`,
  );
  return `{ ${properties.join(', ')} }`;
}

/** Returns the module that draws `options` on the page's first canvas. */
export function createDefaultCode(options: OptionOverrides): string {
  const lines = Object.entries(options).map(([name, value]) => {
    const isRecordList = Array.isArray(value) && typeof value[0] === 'object';
    const literal = isRecordList
      ? `[\n${value.map((item) => `    ${formatLiteral(item)},\n`).join('')}  ]`
      : formatLiteral(value);
    return `  ${name}: ${literal},\n`;
  });
  return `import { createSphere } from 'lowpoly-sphere';
${needsEarthData(options) ? "import 'lowpoly-sphere/earth';\n" : ''}
const canvas = document.querySelector('canvas');
const sphere = await createSphere(canvas, {${lines.length ? `\n${lines.join('')}` : ''}});
`;
}

/** Returns HTML that runs `code` on any origin, with no build step. */
export function createScriptSnippet(code: string, distUrl: URL): string {
  // These two sequences change how the HTML parser reads a script element.
  const escaped = code.trimEnd().replace(/<(?=\/script|!--)/gi, '\\x3c');
  return `${CANVAS_HTML}
${createScriptTag('www/playground/import-map.js', distUrl)}
<script type="module">
${escaped}
</script>
`;
}

/** Returns `code` as the entry module of a bundled page. */
export function createModuleSnippet(code: string): string {
  return `// npm install lowpoly-sphere
if (!document.querySelector('canvas')) {
  document.body.insertAdjacentHTML('afterbegin', '${CANVAS_HTML}');
}

${code}`;
}
