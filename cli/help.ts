import { FLAGS, formatFlagName, type Flag } from './flags.ts';
import { FORMAT_NAMES } from './formats.ts';
import { isImageOption } from './images.ts';

const LINE_WIDTH = 100;
const FLAG_COLUMN_WIDTH = 30;

const PLACEHOLDERS: Partial<Record<Flag['kind'], string>> = {
  whole: 'integer',
  angle: 'degrees',
  choice: 'name',
  size: 'x,y,z',
  numbers: 'list',
  texts: 'list',
  colors: 'list',
  records: 'json',
  map: 'json',
};

export function formatHelp() {
  const sections = [...Map.groupBy(FLAGS, ({ group }) => group)].map(
    ([group, flags]) =>
      `${group[0].toUpperCase()}${group.slice(1)}:\n${flags.map(formatFlag).join('\n')}`,
  );
  return `Usage: lowpoly-sphere OUTPUT [--name value]...

Renders a low-poly sphere or planet to a file, or to standard output if OUTPUT is -.
The extension selects the format: ${FORMAT_NAMES.join(', ')}.

Examples:
  lowpoly-sphere planet.png --preset planet --seed ada --width 800
  lowpoly-sphere spin.gif --preset earth --background white --frame-count 50
  lowpoly-sphere - --format stl --shape hexsphere > ball.stl

${sections.join('\n\n')}
`;
}

function formatFlag(flag: Flag) {
  const { kind, choices, min, max } = flag;
  const isImage = isImageOption(flag.name);
  const placeholder = isImage ? 'file' : flag.acceptsText ? 'text' : (PLACEHOLDERS[kind] ?? kind);
  const usage = `  ${formatFlagName(flag.name)}${kind === 'flag' ? '' : ` <${placeholder}>`}  `;
  const defaultValue = `${flag.default || (flag.default === 0 ? 0 : '')}`;
  const description = [
    flag.doc.replace(/`(\w+)`/g, formatReference).replaceAll('`', ''),
    isImage && 'Here it must be a PNG or JPEG file.',
    choices && `One of ${choices.join(', ')}.`,
    kind !== 'angle' && min !== undefined && (max ? `From ${min} to ${max}.` : `At least ${min}.`),
    defaultValue && `Default: ${defaultValue}.`,
  ];
  return wrapText(description.filter(Boolean).join(' '), LINE_WIDTH - FLAG_COLUMN_WIDTH)
    .map((line, index) => (index === 0 ? usage : '').padEnd(FLAG_COLUMN_WIDTH) + line)
    .join('\n');
}

/** Writes a camelCase option name as its flag. Other words may be values, so they stay. */
function formatReference(_match: string, word: string) {
  return /[a-z][A-Z]/.test(word) ? formatFlagName(word) : word;
}

function wrapText(text: string, width: number) {
  return text.match(new RegExp(`\\S.{0,${width - 1}}(?=\\s|$)|\\S+`, 'g')) ?? [];
}
