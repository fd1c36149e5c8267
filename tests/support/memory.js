// Import this before the first call into the package, to measure its wasm memory.

/** A weak reference to the linear memory of each instance, by its index in order of creation. */
const references = new Map();
let instanceCount = 0;

WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(Instance, args) {
    const instance = new Instance(...args);
    const isMemory = (item) => item instanceof WebAssembly.Memory;
    references.set(instanceCount++, new WeakRef(Object.values(instance.exports).find(isMemory)));
    return instance;
  },
});

/** Returns the indices of the instances that have not been garbage collected. */
export function getLiveInstanceIndices() {
  // Dead references would themselves grow the heap of a long soak test.
  for (const [index, reference] of references) if (!reference.deref()) references.delete(index);
  return [...references.keys()];
}

/** Returns the total linear memory of those instances, which is also their peak size. */
export function getWasmMegabytes() {
  const memories = getLiveInstanceIndices().map((index) => references.get(index).deref());
  return memories.reduce((sum, memory) => sum + memory.buffer.byteLength, 0) / 1e6;
}
