import { setUpToolchain } from './setup.ts';

export interface BuildOptions {
  /** Skips link-time optimisation, wasm-opt, minification and the type declarations. */
  quick?: boolean;
  /** Writes the type declarations and the custom elements manifest, which no page loads. */
  declarations?: boolean;
}

/** Installs missing dependencies and brings dist/ up to date. */
export async function setUpAndBuild({ quick = false, declarations = !quick }: BuildOptions = {}) {
  await setUpToolchain();
  // Dynamic import: this module needs the npm packages that set-up installs.
  const { buildAll } = await import('../build/all.ts');
  await buildAll({ quick, declarations });
}
