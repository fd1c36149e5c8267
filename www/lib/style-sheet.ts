// Constructed style sheets, which pass any Content Security Policy but belong to one document.

const sheetsByDocument = new WeakMap<Document, Record<string, CSSStyleSheet>>();

/** Returns the window of `node`, which in a popup or a frame is not the script's. */
export const getWindow = (node: Node) => node.ownerDocument!.defaultView ?? window;

export function createSheet(root: ShadowRoot, css: string) {
  const sheet = new (getWindow(root).CSSStyleSheet)();
  // jsdom has no `replaceSync`.
  sheet.replaceSync?.(css);
  return sheet;
}

/** Returns the one sheet with the constant `css` that all shadow roots of a document share. */
export function getSharedSheet(root: ShadowRoot, css: string) {
  const sheets = sheetsByDocument.get(root.ownerDocument) ?? {};
  sheetsByDocument.set(root.ownerDocument, sheets);
  return (sheets[css] ??= createSheet(root, css));
}
