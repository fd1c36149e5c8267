// Shows a `grab` cursor where dragging works, and `grabbing` during a press.
import { isElement } from '../../canvas.ts';
import type { SphereController } from '../controller.ts';
import type { Feature } from '../feature.ts';
import { InlineStyle } from '../inline-style.ts';

export function createCursor(sphere: SphereController): Feature {
  const { canvas } = sphere;
  if (!isElement(canvas)) return {};
  const style = new InlineStyle(canvas);
  let isDraggable: boolean | undefined;

  const updateCursor = (event?: PointerEvent) => {
    style.restore();
    // The element's style sheet gives `grab`. Any other cursor is the author's.
    const current = getComputedStyle(canvas).cursor || 'auto';
    const draggableCursor = event && event.buttons & 1 ? 'grabbing' : 'grab';
    const cursor = isDraggable ? draggableCursor : 'auto';
    if (current !== cursor && /^(auto|grab)$/.test(current)) style.set('cursor', cursor);
  };

  const onOptionsChange = () => {
    const wasDraggable = isDraggable;
    if (!sphere.backend) return;
    isDraggable = sphere.getOption('drag') !== 'none';
    // The element's default needs no style recalculation.
    if (isDraggable !== (wasDraggable ?? !!sphere.shadowRoot)) updateCursor();
  };

  return {
    onStart() {
      onOptionsChange();
      for (const type of ['pointerover', 'pointerdown', 'pointerup', 'pointercancel']) {
        sphere.listen<PointerEvent>(canvas, type, updateCursor);
      }
    },
    onOptionsChange,
    onDispose: () => style.restore(),
  };
}
