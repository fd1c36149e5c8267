// Parses the README and the pages under docs/.
import { readFileSync } from 'node:fs';
import { marked } from 'marked';
import { listFiles } from '../../scripts/lib/files.ts';

export const DOC_PAGES = ['README.md', 'docs']
  .flatMap(listFiles)
  .filter((file) => file.endsWith('.md'));

function parseTokens(page) {
  const tokens = [];
  marked.walkTokens(marked.lexer(readFileSync(page, 'utf8')), (token) => void tokens.push(token));
  return tokens;
}

/** Returns the fenced code blocks of a page, as { lang, text, location }. */
export function getCodeBlocks(page) {
  const source = readFileSync(page, 'utf8');
  return parseTokens(page)
    .filter(({ type }) => type === 'code')
    .map(({ lang = '', text, raw }) => {
      const line = source.slice(0, source.indexOf(raw)).split('\n').length;
      return { lang, text, location: `${page}:${line}` };
    });
}

/** Returns the URLs of a page's links and images, in Markdown or HTML. */
export function getLinkTargets(page) {
  return parseTokens(page).flatMap(({ type, href, text }) => {
    if (type !== 'html') return href ?? [];
    return [...text.matchAll(/\b(?:href|src|srcset)="([^"]*)"/g)].map((match) => match[1]);
  });
}

/** Returns the anchors that GitHub generates for a page's headings. */
export function getAnchors(page) {
  return parseTokens(page)
    .filter(({ type }) => type === 'heading')
    .map(({ text }) =>
      text
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, '')
        .replaceAll(' ', '-'),
    );
}
