import { getErrorMessage } from '../dom.ts';
import { encodeImage, readImageFile } from './images.ts';
import type { InputCallbacks } from './option-inputs.ts';
import type { PanelState } from './option-panel.ts';
import type { Preview } from './preview.ts';
import type { Design, Session } from './session.ts';
import { type JsonValue, type OptionChanges, type OptionOverrides } from './state.ts';
import { UndoHistory } from './undo-history.ts';

/** An image with at least this aspect ratio is taken for an equirectangular map. */
const MIN_MAP_ASPECT_RATIO = 1.9;

interface EditorCallbacks {
  onChange(): void;
  onStorageFailure(): void;
}

/** Applies the user's edits to the preview, and records each in the undo history and the session. */
export class DesignEditor {
  readonly history = new UndoHistory();
  readonly #preview: Preview;
  readonly #session: Session;
  readonly #callbacks: EditorCallbacks;
  readonly #isLinked: boolean;
  #code: string | undefined;
  #pendingText: Record<string, string>;
  #errors: Record<string, string> = {};

  /** `preview` must already show the options of `design`. */
  constructor(design: Design, preview: Preview, session: Session, callbacks: EditorCallbacks) {
    this.#preview = preview;
    this.#session = session;
    this.#callbacks = callbacks;
    this.#isLinked = design.isLinked;
    this.#code = design.code;
    this.#pendingText = { ...design.pendingText };
    this.history.record(preview.options);
  }

  get design(): Design {
    const { options } = this.#preview;
    return { options, code: this.#code, pendingText: this.#pendingText, isLinked: this.#isLinked };
  }

  get panelState(): PanelState {
    const { options, values } = this.#preview;
    return { options, values, pendingText: this.#pendingText, errors: this.#errors };
  }

  /** Records the preview's options. Consecutive edits with the same `undoGroup` are one step. */
  commit(undoGroup?: string) {
    this.history.record(this.#preview.options, undoGroup);
    this.#save();
    this.#callbacks.onChange();
  }

  setCode(code: string | undefined) {
    this.#code = code;
    this.#save();
  }

  /** Sets one option. If it is rejected, the error and any typed text stay beside its control. */
  async setOption(name: string, value: JsonValue | undefined, undoGroup?: string) {
    const submittedText = this.#pendingText[name];
    try {
      await this.#preview.updateOptions({ [name]: value });
      delete this.#errors[name];
      if (this.#pendingText[name] === submittedText) delete this.#pendingText[name];
    } catch (error) {
      this.#errors[name] = getErrorMessage(error);
    }
    this.commit(undoGroup);
  }

  /** Applies several changes atomically, as one undo step. */
  async updateOptions(changes: OptionChanges) {
    await this.#preview.updateOptions(changes);
    this.commit();
  }

  /** Applies the text that was typed but not applied when the page was last left. */
  async applyPendingText() {
    for (const [name, text] of Object.entries(this.#pendingText))
      await this.#submitText(name, text);
  }

  /** Replaces all options in a new history entry, so that both Undo and Back revert it. */
  async loadPreset(options: OptionOverrides) {
    await this.#preview.replaceOptions(options, true);
    this.#session.pushEntry();
    [this.#pendingText, this.#errors] = [{}, {}];
    this.commit();
  }

  /** Undoes (-1) or redoes (1) one step. */
  async moveInHistory(offset: -1 | 1) {
    const options = this.history.moveBy(offset);
    if (!options) return;
    await this.#preview.replaceOptions(options);
    [this.#pendingText, this.#errors] = [{}, {}];
    this.#save();
    this.#callbacks.onChange();
  }

  /** Sets the image option `name`, or the one that suits the image's aspect ratio. */
  async importImage(file: File, name?: string) {
    const image = await readImageFile(file);
    const isMap = image.width / image.height >= MIN_MAP_ASPECT_RATIO;
    name ??= isMap ? 'colorMap' : 'decal';
    await this.setOption(name, encodeImage(image, name));
    return `Set ${name} to ${file.name}.`;
  }

  getInputCallbacks(name: string): InputCallbacks {
    return {
      onValue: (value) => void this.setOption(name, value, name),
      onText: (text, isCommitted) => {
        this.#pendingText[name] = text;
        this.#save();
        if (isCommitted) void this.#submitText(name, text);
      },
      onFile: (file) =>
        void this.importImage(file, name).catch((error: unknown) => {
          this.#errors[name] = `${file.name}: ${getErrorMessage(error)}`;
          this.#callbacks.onChange();
        }),
    };
  }

  #submitText(name: string, text: string) {
    return this.setOption(name, text.trim() || undefined);
  }

  #save() {
    if (!this.#session.saveEdit(this.design)) this.#callbacks.onStorageFailure();
  }
}
