import { optionTable, renderPixels, type SphereOptions } from 'lowpoly-sphere';

/** In device pixels: twice the CSS size. */
const THUMBNAIL_SIZE = 112;
const THUMBNAIL_EARTH_FREQUENCY = 16;

export interface Scene {
  name: string;
  options: Record<string, string | number>;
}

const presetNames = optionTable.find(({ name }) => name === 'preset')?.choices ?? [];

/** The opening scene, then each of the library's presets. */
export const SCENES: Scene[] = [
  { name: 'sphere', options: { pitch: 16, edges: 'visible', edgeColor: 'rgb(0 0 0 / 16%)' } },
  ...presetNames.map((preset) => ({ name: preset, options: { preset } })),
];

const isEarth = ({ name }: Scene) => name.startsWith('earth');

/** Loads what `scene` needs beyond the core library. */
export async function loadScene(scene: Scene) {
  if (isEarth(scene)) await import('lowpoly-sphere/earth');
}

/** Adds a radio button for each scene to `container`, then renders their thumbnails one by one. */
export async function createScenePicker(container: HTMLElement, onSelect: (scene: Scene) => void) {
  const canvases = SCENES.map((scene, index) => {
    const input = document.createElement('input');
    Object.assign(input, { type: 'radio', name: 'scene', value: scene.name, checked: index === 0 });
    input.addEventListener('change', () => onSelect(scene));
    const canvas = document.createElement('canvas');
    canvas.width = canvas.height = THUMBNAIL_SIZE;
    container.appendChild(document.createElement('label')).append(input, canvas, scene.name);
    return canvas;
  });
  for (const [index, scene] of SCENES.entries()) {
    await new Promise(requestAnimationFrame);
    await loadScene(scene);
    // The Earth's faces would be smaller than a pixel.
    const detail = isEarth(scene) && { frequency: THUMBNAIL_EARTH_FREQUENCY };
    const options = { ...scene.options, ...detail } as SphereOptions;
    const { data, width } = await renderPixels({ ...options, width: THUMBNAIL_SIZE });
    canvases[index].getContext('2d')?.putImageData(new ImageData(data, width), 0, 0);
  }
}
