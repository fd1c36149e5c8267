// The output formats, and the library call for each.
import { extname } from 'node:path';
import {
  exportMesh,
  renderAnimation,
  renderPng,
  renderSvg,
  type AnimationOptions,
} from 'lowpoly-sphere';
import { UsageError } from './errors.ts';

interface Format {
  render(options: AnimationOptions): Promise<Uint8Array | string>;
  isAnimated?: boolean;
  isText?: boolean;
}

const FORMATS: Record<string, Format> = {
  png: { render: renderPng },
  svg: { render: renderSvg, isText: true },
  gif: { render: (options) => renderAnimation('gif', options), isAnimated: true },
  apng: { render: (options) => renderAnimation('apng', options), isAnimated: true },
  stl: { render: (options) => exportMesh('stl', options) },
  obj: { render: (options) => exportMesh('obj', options), isText: true },
  glb: { render: (options) => exportMesh('glb', options) },
};

export const FORMAT_NAMES = Object.keys(FORMATS);

/** Returns the format that `--format` names, or else that of `outputPath`'s extension. */
export function selectFormat(outputPath: string, formatFlag?: string) {
  const name = (formatFlag ?? extname(outputPath)).trim().replace(/^\./, '').toLowerCase();
  if (Object.hasOwn(FORMATS, name)) return { name, ...FORMATS[name] };
  const choices = FORMAT_NAMES.join(', ');
  if (formatFlag !== undefined) {
    throw new UsageError(`--format must be one of ${choices}, not "${formatFlag}"`);
  }
  if (outputPath === '-') throw new UsageError(`Standard output needs --format: one of ${choices}`);
  throw new UsageError(
    `The extension of "${outputPath}" must be one of ${choices}, or use --format`,
  );
}
