// All of the package's entry points as one module, so that the frame has one wasm instance.
import * as library from 'lowpoly-sphere';
import 'lowpoly-sphere/earth';
import 'lowpoly-sphere/element';

export * from 'lowpoly-sphere';

/** Appends the caller's stack trace to errors, since only Chromium traces across `await`. */
function withCallerStack<Args extends unknown[], Result>(call: (...args: Args) => Promise<Result>) {
  return async (...args: Args) => {
    const { stack } = new Error();
    try {
      return await call(...args);
    } catch (error) {
      if (error instanceof Error) error.stack += `\n${stack}`;
      throw error;
    }
  };
}

export const createSphere = withCallerStack(library.createSphere);
export const createMesh = withCallerStack(library.createMesh);
export const measureMesh = withCallerStack(library.measureMesh);
export const exportMesh = withCallerStack(library.exportMesh);
export const renderSvg = withCallerStack(library.renderSvg);
export const renderPixels = withCallerStack(library.renderPixels);
export const projectFaces = withCallerStack(library.projectFaces);
