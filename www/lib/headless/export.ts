// Mesh files. The writers have a wasm module of their own.
import base64 from '#export-base64';
import { instantiate } from '#export-bindings';
import type { SphereOptions } from '#options';
import { logWarning } from '../errors.ts';
import { createLoader } from '../wasm/loader.ts';
import { serializeValue } from '../wasm/values.ts';
import { createJobRunner, prepareMeshOptions } from './job.ts';

export type MeshFormat = 'obj' | 'stl' | 'glb';

const runJob = /* @__PURE__ */ createJobRunner(/* @__PURE__ */ createLoader(base64), instantiate);

/** Returns the contents of a file in `format`. Logs a warning if the format omits content. */
export async function exportMesh(format: MeshFormat, options?: SphereOptions) {
  const serializedFormat = serializeValue(format);
  const measureLightFraction = (source: object) =>
    runJob((bindings) => bindings.measureLightFraction(source));
  const hasDecal = /glb/i.test(String(serializedFormat));
  const source = await prepareMeshOptions(options, hasDecal ? measureLightFraction : undefined);
  const [bytes, warning] = await runJob((bindings) =>
    bindings.exportMesh(serializedFormat, source),
  );
  if (warning) logWarning(warning);
  return bytes;
}
