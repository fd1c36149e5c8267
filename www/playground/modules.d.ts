/** A lesson's Markdown, rendered to HTML at build time. */
declare module '*.md' {
  const html: string;
  export default html;
}

/** The minified bundle of a module, as text for a sandboxed iframe. */
declare module 'bundle:*' {
  const source: string;
  export default source;
}

/** A TypeScript module as formatted JavaScript, without its imports and `export` keywords. */
declare module 'source:*' {
  const source: string;
  export default source;
}

/** The same for each documented function of a module, by name and in source order. */
declare module 'functions:*' {
  const sources: Record<string, string>;
  export default sources;
}
