// Types for the part of gifenc that gif.ts uses. The package ships none.
declare module 'gifenc' {
  type Palette = number[][];
  interface FrameOptions {
    palette?: Palette;
    /** Milliseconds. */
    delay: number;
    /** Makes index 0 transparent. */
    transparent: boolean;
    dispose: number;
  }
  export function GIFEncoder(): {
    writeFrame(indices: Uint8Array, width: number, height: number, options: FrameOptions): void;
    finish(): void;
    bytes(): Uint8Array<ArrayBuffer>;
  };
  export function quantize(
    rgba: Uint8Array,
    maxColorCount: number,
    options: { useSqrt: boolean },
  ): Palette;
  export function nearestColorIndex(palette: Palette, color: number[]): number;
}
