import { projectFaces, renderPixels } from 'lowpoly-sphere';
import { defineFigure } from '../figure/figure.ts';
import { formatRgb } from '../figure/format.ts';
import { orbitLightByDrag, rotateByDrag } from '../figure/gestures.ts';
import type { Panel } from '../figure/panel.ts';
import { drawLabel } from '../figure/svg.ts';
import { BASE_COLOR } from '../renderer/meshes.ts';
import * as solutions from '../renderer/solutions.ts';
import { buildDrawList, DEFAULT_SCENE, drawPaths, type DrawList } from '../renderer/pipeline.ts';
import type { Preview } from './check.ts';
import type { SendRequest } from './client.ts';
import { parseHexColor } from './library-output.ts';

/** The image size that the reader's functions see, whatever the size of the panel. */
const IMAGE_SIZE = 400;

function drawPixels(panel: Panel, data: Uint8ClampedArray<ArrayBuffer>, size: number) {
  Object.assign(panel.canvas, { width: size, height: size, className: 'pixelated' });
  panel.getContext().putImageData(new ImageData(data, size), 0, 0);
}

function drawList(panel: Panel, list: DrawList, edgeColor: string | undefined) {
  const size = Math.ceil(panel.canvas.clientWidth * devicePixelRatio);
  panel.canvas.width = panel.canvas.height = size;
  const context = panel.getContext();
  context.scale(size / IMAGE_SIZE, size / IMAGE_SIZE);
  context.lineWidth = (IMAGE_SIZE * (edgeColor ? 0.8 * devicePixelRatio : 1)) / size;
  drawPaths(context, list, IMAGE_SIZE, edgeColor);
}

/** Defines the figure in which the reader's code draws beside the library's image. */
export function definePreviewFigure(preview: Preview, getSender: () => SendRequest | undefined) {
  const { model, raster, dragTarget } = preview;
  const zoom = raster ? 0.92 : 1;
  return defineFigure({
    initialState: { ...DEFAULT_SCENE, ...preview.scene },
    panels: {
      actual: { title: 'Your code', alt: 'The image that your function produces', zoom },
      expected: { title: 'Expected', alt: 'The library’s image of the same scene', zoom },
    },
    controls: {},
    onDrag: dragTarget === 'light' ? orbitLightByDrag : rotateByDrag,
    async draw(scene, { actual, expected }) {
      const options = { color: formatRgb(BASE_COLOR), ...preview.options, ...scene };
      const size = raster?.size ?? IMAGE_SIZE;
      if (raster) {
        const background = formatRgb(raster.background);
        drawPixels(
          expected,
          (await renderPixels({ ...options, width: size, background })).data,
          size,
        );
      } else {
        // Drawn by the same code as the reader's faces, so that only the faces can differ.
        const { faces } = await projectFaces({ ...options, width: size });
        const polygons = faces.map(({ points, color }) => ({
          points,
          color: parseHexColor(color),
        }));
        const { dots } = buildDrawList(
          solutions,
          { faces: [], dots: preview.expectedDots },
          scene,
          size,
        );
        drawList(expected, { polygons, dots }, options.edgeColor ?? undefined);
      }

      const sendRequest = getSender();
      const response = await sendRequest?.({ kind: 'render', model, scene, ...raster, size });
      // A newer run is about to redraw; keeping the old image until then avoids a flicker.
      if (sendRequest !== getSender()) return {};
      try {
        if (raster) drawPixels(actual, response as Uint8ClampedArray<ArrayBuffer>, size);
        else drawList(actual, response as DrawList, options.edgeColor ?? undefined);
        actual.setOverlay();
      } catch {
        // There is no response, or it holds values that a canvas rejects.
        actual.canvas.width = 0;
        actual.setOverlay(
          drawLabel([0, 0], sendRequest ? 'Nothing to draw' : 'Press Run', 'muted'),
        );
      }
      return {};
    },
  });
}
