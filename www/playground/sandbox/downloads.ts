// The download panel: format, image size, and what the format omits.
import {
  exportMesh,
  renderAnimation,
  renderPng,
  renderSvg,
  type SphereOptions,
} from 'lowpoly-sphere';
import { createRadioGroup } from '../controls.ts';
import { createButton, h } from '../dom.ts';

const OBJECT_URL_LIFETIME_MS = 60_000;

interface ImageSize {
  width: number;
  height: number;
}

type ProgressCallback = (completedFrameCount: number, frameCount: number) => void;

interface FileFormat {
  extension: string;
  description: string;
  /** The default and the maximum width and height in pixels. Meshes have neither. */
  size?: { default: number; max: number };
  createFile(
    options: SphereOptions,
    size: ImageSize,
    onProgress: ProgressCallback,
  ): Promise<BlobPart>;
}

const STILL_SIZE = { default: 1024, max: 4096 };

const createMeshFormat = (extension: 'glb' | 'obj' | 'stl', description: string): FileFormat => ({
  extension,
  description,
  createFile: (options) =>
    exportMesh(extension, {
      ...options,
      ...(extension !== 'glb' && { decal: null }),
    }) as Promise<BlobPart>,
});

const createAnimationFormat = (extension: 'gif' | 'apng', description: string): FileFormat => ({
  extension,
  description,
  size: { default: 400, max: 1024 },
  createFile: (options, size, onProgress) =>
    renderAnimation(extension, { ...options, ...size, onProgress }),
});

const FORMATS: Record<string, FileFormat> = {
  PNG: {
    extension: 'png',
    description: 'The current view as a raster image. Omits motion.',
    size: STILL_SIZE,
    createFile: (options, size) => renderPng({ ...options, ...size }),
  },
  SVG: {
    extension: 'svg',
    description: 'The current view as vector paths. Omits motion.',
    size: STILL_SIZE,
    createFile: (options, size) => renderSvg({ ...options, ...size }),
  },
  GIF: createAnimationFormat(
    'gif',
    'One revolution as a 4-second loop, in 256 colours. Omits partial transparency: set a background for smooth edges and glow.',
  ),
  APNG: createAnimationFormat(
    'apng',
    'One revolution as a 4-second loop, with all colours and transparency. Omits interaction.',
  ),
  GLB: createMeshFormat(
    'glb',
    'The mesh with its colours, edges, decal, labels, markers and arcs. Omits lighting, glow and motion.',
  ),
  OBJ: createMeshFormat(
    'obj',
    'The mesh with vertex colours. Omits lighting, glow, edges, the decal, labels, markers, arcs and the scaffold.',
  ),
  STL: createMeshFormat(
    'stl',
    'Triangles for 3D printing. Omits everything but the shape and its terrain.',
  ),
};

function saveFile(contents: BlobPart, fileName: string) {
  const href = URL.createObjectURL(new Blob([contents]));
  h('a', { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), OBJECT_URL_LIFETIME_MS);
}

function createSizeField(name: keyof ImageSize, label: string) {
  const input = h('input', { type: 'text', inputmode: 'numeric', name });
  return {
    input,
    element: h('label', {}, label, input),
    readValue({ default: defaultSize, max }: NonNullable<FileFormat['size']>) {
      const size = Number(input.value.replace(/px\s*$/i, '').trim() || defaultSize);
      if (Number.isInteger(size) && size >= 1 && size <= max) return size;
      throw new RangeError(`${name} must be an integer from 1 to ${max}, not "${input.value}"`);
    },
  };
}

/** Creates the panel. `runAction` runs a download and reports its result or its error. */
export function createDownloadPanel(
  getOptions: () => SphereOptions,
  runAction: (action: () => Promise<string>, progressMessage: string) => Promise<unknown>,
) {
  const [width, height] = [createSizeField('width', 'Width'), createSizeField('height', 'Height')];
  const description = h('p', { class: 'format-description' });
  const formatGroup = createRadioGroup('Format', Object.keys(FORMATS), selectFormat);
  let format = FORMATS.PNG;

  function selectFormat(name: string) {
    format = FORMATS[name];
    formatGroup.setValue(name);
    description.textContent = format.description;
    for (const { element, input } of [width, height]) {
      element.hidden = !format.size;
      input.placeholder = String(format.size?.default ?? '');
    }
  }

  function showProgress(completedFrameCount: number, frameCount: number) {
    button.textContent = `${Math.round((100 * completedFrameCount) / frameCount)}%`;
  }

  async function downloadFile() {
    const { extension, createFile, size: limits = STILL_SIZE } = format;
    const size = format.size
      ? { width: width.readValue(limits), height: height.readValue(limits) }
      : { width: 0, height: 0 };
    saveFile(await createFile(getOptions(), size, showProgress), `sphere.${extension}`);
    return `Created sphere.${extension}.`;
  }

  const button = createButton(
    'Download',
    async () => {
      if (button.ariaBusy) return;
      button.ariaBusy = 'true';
      await runAction(downloadFile, 'Rendering…');
      button.ariaBusy = null;
      button.textContent = 'Download';
    },
    'primary',
  );
  selectFormat('PNG');
  return h(
    'section',
    { class: 'export-panel' },
    h('h2', {}, 'Download'),
    formatGroup.element,
    h('div', { class: 'size-fields' }, width.element, height.element, button),
    description,
  );
}
