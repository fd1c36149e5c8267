const MAX_DEPTH = 4;
const MAX_ITEM_COUNT = 100;

/** Formats `value` as a developer console does. A top-level string is not quoted. */
export function formatValue(value: unknown): string {
  try {
    return typeof value === 'string' ? value : formatNested(value, []);
  } catch {
    return '[unprintable value]';
  }
}

function formatNested(value: unknown, ancestors: object[]): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return `[Function ${value.name || '(anonymous)'}]`;
  if (typeof value !== 'object' || value === null) return String(value);
  if (value instanceof Error || value instanceof RegExp || value instanceof Date) {
    return String(value);
  }
  if (ancestors.includes(value)) return '[Circular]';
  if (ancestors.length >= MAX_DEPTH) return '…';

  const formatChild = (child: unknown) => formatNested(child, [...ancestors, value]);
  function formatItems<Item>(items: Iterable<Item>, formatItem: (item: Item) => string) {
    const parts: string[] = [];
    for (const item of items) {
      if (parts.length === MAX_ITEM_COUNT) return `${parts.join(', ')}, …`;
      parts.push(formatItem(item));
    }
    return parts.join(', ');
  }

  const className = (value.constructor as typeof Object | undefined)?.name ?? 'Object';
  const prefix = ['Object', 'Array'].includes(className) ? '' : `${className} `;
  if (Array.isArray(value) || value instanceof Set || ArrayBuffer.isView(value)) {
    return `${prefix}[${formatItems(value as Iterable<unknown>, formatChild)}]`;
  }
  const entries =
    value instanceof Map
      ? formatItems(value, ([key, item]) => `${formatChild(key)} => ${formatChild(item)}`)
      : formatItems(Object.entries(value), ([key, item]) => `${key}: ${formatChild(item)}`);
  return entries ? `${prefix}{ ${entries} }` : `${prefix}{}`;
}
