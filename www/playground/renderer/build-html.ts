// Assembles the reader's functions and the pipeline into one HTML file with no dependency.
import { parser } from '@lezer/javascript';
import solutions from 'functions:./solutions.ts';
import meshesSource from 'source:./meshes.ts';
import pipelineSource from 'source:./pipeline.ts';
import vectorSource from 'source:./vector.ts';
import viewerSource from 'source:./viewer.ts';

const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>My renderer</title>
<link rel="icon" href="data:,">
<style>
  :root { color-scheme: dark; background: #10141c; font: 14px system-ui, sans-serif }
  body { display: grid; place-content: center; justify-items: center; height: 100vh; margin: 0 }
  canvas { width: min(90vw, 100vh - 7rem); aspect-ratio: 1; cursor: grab; touch-action: none;
    image-rendering: pixelated }
  p { display: flex; flex-wrap: wrap; gap: 0.5rem; justify-content: center; margin: 0.5rem }
  select { padding: 0.4rem; font: inherit }
</style>
<canvas tabindex="0" role="img" aria-label="A lit sphere. Drag it, or use the arrow keys."></canvas>
<p>
  <select aria-label="Model"></select>
  <select aria-label="Drag">
    <option value="model">Drag the sphere
    <option value="light">Drag the light
  </select>
  <select aria-label="Renderer">
    <option value="paths">Canvas paths
    <option value="pixels">Rasteriser
  </select>
</p>`;

/** Scopes `code` if it declares more than the function `name`, so that no names collide. */
function scopeFunction(name: string, code: string) {
  const { topNode } = parser.parse(code);
  const statements = topNode.getChildren('Statement');
  if (statements.length === 1 && statements[0].name === 'FunctionDeclaration') return code;
  return `const ${name} = (() => {\n${code}\nreturn ${name};\n})();`;
}

/** Escapes the sequences that end or confuse a script element. Strings keep their value. */
const escapeScript = (code: string) =>
  code.replace(/<\/(?=script)/gi, '<\\/').replaceAll('<!--', '<\\x21--');

/** Returns the HTML file. Where `getCode` returns nothing, the solution is used. */
export function buildRendererHtml(getCode: (name: string) => string | undefined) {
  const names = Object.keys(solutions);
  const functions = names.map((name) => {
    const code = getCode(name)?.trim();
    return code
      ? `// Yours:\n${scopeFunction(name, code)}\n`
      : `// The lesson's solution:\n${solutions[name]}`;
  });
  const start = `startViewer({\n${names.map((name) => `  ${name},\n`).join('')}});\n`;
  const parts = [vectorSource, ...functions, meshesSource, pipelineSource, viewerSource, start];
  return `${PAGE}\n<script type="module">\n${escapeScript(parts.join('\n'))}</script>\n`;
}
