// Reduced motion, `maxFps`, and the events that report motion.
import type { SphereController } from '../controller.ts';
import type { Feature } from '../feature.ts';

export function createMotion(sphere: SphereController): Feature {
  const reducedMotionQuery = globalThis.matchMedia?.('(prefers-reduced-motion)');
  let lastEmittedView: number[] = [];

  const readPreference = () => {
    sphere.prefersReducedMotion = !!reducedMotionQuery?.matches;
    sphere.requestFrame();
  };
  readPreference();
  if (reducedMotionQuery) sphere.listen(reducedMotionQuery, 'change', readPreference);

  return {
    onOptionsChange() {
      sphere.scheduler.minInterval = 1000 / ((sphere.getOption('maxFps') as number) ?? Infinity);
    },

    onStart() {
      lastEmittedView = sphere.scene.view;
    },

    onFrame() {
      const previous = lastEmittedView;
      const [yaw, pitch, lightAzimuth, lightElevation, roll] = (lastEmittedView =
        sphere.scene.view);
      if (yaw !== previous[0] || pitch !== previous[1] || roll !== previous[4]) {
        sphere.emit('viewchange', { yaw, pitch });
      }
      if (lightAzimuth !== previous[2] || lightElevation !== previous[3]) {
        sphere.emit('lightchange', { lightAzimuth, lightElevation });
      }
    },
  };
}
