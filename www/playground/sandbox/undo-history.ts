import { isJsonEqual, type OptionOverrides } from './state.ts';
import { loadTabValue, saveTabValue } from './storage.ts';

const STORAGE_KEY = 'undo';
const MAX_SNAPSHOT_COUNT = 200;
/** Snapshots can embed images, so the persisted history is trimmed to this JSON length. */
const MAX_STORED_LENGTH = 1_000_000;

/** A linear undo history of option snapshots. It spans all of a tab's visits to the sandbox. */
export class UndoHistory {
  #snapshots: OptionOverrides[];
  #index: number;
  #openGroup: string | undefined;

  constructor() {
    const stored = loadTabValue<{ snapshots: OptionOverrides[]; index: number }>(STORAGE_KEY);
    this.#snapshots = stored?.snapshots ?? [];
    this.#index = stored?.index ?? -1;
  }

  get canUndo() {
    return this.#index > 0;
  }

  get canRedo() {
    return this.#index < this.#snapshots.length - 1;
  }

  /** Appends a snapshot. Consecutive records with the same `group` coalesce into one step. */
  record(options: OptionOverrides, group?: string) {
    if (isJsonEqual(options, this.#snapshots[this.#index])) return;
    const coalesces = group !== undefined && group === this.#openGroup;
    const kept = this.#snapshots.slice(0, coalesces ? this.#index : this.#index + 1);
    this.#snapshots = [...kept, options].slice(-MAX_SNAPSHOT_COUNT);
    this.#index = this.#snapshots.length - 1;
    this.#openGroup = group;
  }

  /** Makes the next record a separate step, whatever its group. */
  closeGroup() {
    this.#openGroup = undefined;
  }

  /** Moves back (-1) or forward (1), and returns the snapshot there, if there is one. */
  moveBy(offset: -1 | 1): OptionOverrides | undefined {
    const snapshot = this.#snapshots[this.#index + offset];
    if (snapshot) this.#index += offset;
    this.closeGroup();
    return snapshot;
  }

  /** Persists as many of the snapshots nearest the current one as fit. */
  save() {
    let [start, end] = [0, this.#snapshots.length];
    const lengths = this.#snapshots.map((snapshot) => JSON.stringify(snapshot).length);
    let totalLength = lengths.reduce((sum, length) => sum + length, 0);
    while (totalLength > MAX_STORED_LENGTH && end - start > 2) {
      totalLength -= lengths[this.#index - start >= end - this.#index ? start++ : --end];
    }
    const snapshots = this.#snapshots.slice(start, end);
    saveTabValue(STORAGE_KEY, { snapshots, index: this.#index - start });
  }
}
