// Types for the peer libraries that ship none.
declare module 'seen';

declare module 'icomesh' {
  export default function icomesh(order: number): {
    vertices: Float32Array;
    triangles: Uint16Array | Uint32Array;
  };
}
