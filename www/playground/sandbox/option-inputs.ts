// The input elements for each kind of option.
import type { OptionSpec } from 'lowpoly-sphere';
import { createRangeInput } from '../controls.ts';
import { createButton, h } from '../dom.ts';
import { toHexColor } from './colors.ts';
import { acceptFileDrop, getImageUrl } from './images.ts';
import { formatAttribute, type JsonValue, type OptionChanges } from './state.ts';

export interface InputCallbacks {
  /** Sets the option. `undefined` removes the override. */
  onValue(value: JsonValue | undefined): void;
  /** Reports each keystroke, with `isCommitted` once the user presses Enter or leaves the field. */
  onText(text: string, isCommitted: boolean): void;
  onFile(file: File): void;
}

export interface InputState {
  value: JsonValue | undefined;
  isOverridden: boolean;
  pendingText: string | undefined;
  /** The value in effect of every option. */
  values: OptionChanges;
}

export interface OptionInputs {
  elements: HTMLElement[];
  /** The input that the option's label names. */
  primary: HTMLElement;
  update(state: InputState): void;
}

type InputFactory = (spec: OptionSpec, callbacks: InputCallbacks) => OptionInputs;

/** Slider ranges for options whose valid range is too wide to slide. Text input goes further. */
const SLIDER_RANGES: Record<string, [min: number, max: number]> = {
  frequency: [1, 32],
  sides: [3, 64],
  segments: [2, 32],
  radius: [0.1, 10],
  seed: [0, 100],
  terraces: [0, 16],
  edgeWidth: [0, 8],
  shininess: [1, 100],
  lightDistance: [1.5, 20],
  cameraDistance: [1.5, 20],
  spin: [-90, 90],
  yaw: [-180, 180],
  pitch: [-90, 90],
  roll: [-180, 180],
  lightAzimuth: [-180, 180],
  noiseScale: [0.25, 4],
  noisePhase: [0, 5],
  maxFps: [1, 60],
  zoom: [0.25, 4],
  offsetX: [-1, 1],
  offsetY: [-1, 1],
};
const JSON_EXAMPLES: Record<string, string> = {
  markers: '[{"id": "nbo", "latitude": -1.29, "longitude": 36.82}]',
  countryColors: '{"FR": "tomato", "JPN": "gold"}',
  arcs: '[{"from": "nbo", "to": {"latitude": 51.5, "longitude": 0}}]',
};
/** Longer colour lists are edited as text only. */
const MAX_SWATCH_COUNT = 32;

function reportText(
  input: HTMLInputElement | HTMLTextAreaElement,
  onText: InputCallbacks['onText'],
) {
  let isDirty = false;
  function commitText() {
    isDirty = false;
    onText(input.value, true);
  }
  input.addEventListener('input', () => {
    isDirty = true;
    onText(input.value, false);
  });
  input.addEventListener('change', commitText);
  // Typing and then restoring the old text fires no `change`.
  input.addEventListener('blur', () => isDirty && commitText());
}

/** Creates a text field. The library parses the text, as it does an attribute. */
const createTextInput: InputFactory = (spec, { onText }) => {
  const input = h('input', { type: 'text', spellcheck: 'false', autocapitalize: 'off' });
  reportText(input, onText);
  return {
    elements: [input],
    primary: input,
    update({ value, isOverridden, pendingText }) {
      const formatted = value === undefined ? '' : formatAttribute(spec.name, value);
      const isEmbedded = formatted.startsWith('data:');
      const text = pendingText ?? (isOverridden && !isEmbedded ? formatted : '');
      if (input.value !== text) input.value = text;
      input.placeholder = isEmbedded ? 'embedded image' : formatted || 'none';
    },
  };
};

/** Creates a multi-line field for JSON, with one list item on each line. */
const createJsonInput: InputFactory = (spec, { onText }) => {
  const placeholder = JSON_EXAMPLES[spec.name];
  const input = h('textarea', { rows: 3, spellcheck: 'false', autocapitalize: 'off', placeholder });
  reportText(input, onText);
  return {
    elements: [input],
    primary: input,
    update({ value, pendingText }) {
      const json = Array.isArray(value)
        ? `[${value.map((item) => JSON.stringify(item)).join(',\n')}]`
        : JSON.stringify(value);
      const text = pendingText ?? json ?? '';
      if (input.value !== text) input.value = text;
    },
  };
};

/** Puts `inputs` before a text field for the same option. */
function withTextInput(inputs: OptionInputs, spec: OptionSpec, callbacks: InputCallbacks) {
  const text = createTextInput(spec, callbacks);
  text.primary.ariaLabel = `${spec.name}, as text`;
  return {
    elements: [...inputs.elements, ...text.elements],
    primary: inputs.primary,
    update(state: InputState) {
      inputs.update(state);
      text.update(state);
    },
  };
}

const createNumberInputs: InputFactory = (spec, callbacks) => {
  const [min, max] = SLIDER_RANGES[spec.name] ?? [spec.min ?? 0, spec.max ?? 1];
  const step = spec.kind === 'whole' || max - min > 50 ? 1 : max - min > 5 ? 0.1 : 0.01;
  const range = createRangeInput({ min, max, step }, callbacks.onValue);
  const update = ({ value }: InputState) => (range.valueAsNumber = Number(value ?? min) || 0);
  return withTextInput({ elements: [range], primary: range, update }, spec, callbacks);
};

const createColorInputs: InputFactory = (spec, callbacks) => {
  const picker = h('input', { type: 'color' });
  let color = '';
  picker.addEventListener('input', () => {
    // The picker has no alpha, so a translucent hex colour keeps its own.
    const alpha = /^#[\da-f]{6}(?!00|ff)([\da-f]{2})$/i.exec(color)?.[1] ?? '';
    callbacks.onValue(picker.value + alpha);
  });
  function update({ value }: InputState) {
    if (color !== String(value)) picker.value = toHexColor((color = String(value)));
    picker.classList.toggle('transparent', /^(#.{6}00|transparent)$/i.test(color));
  }
  return withTextInput({ elements: [picker], primary: picker, update }, spec, callbacks);
};

const getPaletteName = ({ pattern, terrain }: OptionChanges) =>
  pattern === 'height' && terrain === 'earth' ? 'earth' : String(pattern);

const createColorListInputs: InputFactory = (spec, callbacks) => {
  const text = createTextInput(spec, callbacks);
  const pickers = h('span');
  let colors: string[] = [];
  const addButton = createButton('+', () =>
    callbacks.onValue([...colors, colors.at(-1) ?? 'gold']),
  );
  const removeButton = createButton('−', () =>
    callbacks.onValue(colors.length > 1 ? colors.slice(0, -1) : undefined),
  );
  addButton.ariaLabel = 'Add a colour';
  removeButton.ariaLabel = 'Remove the last colour';
  const swatches = h('div', { class: 'swatches' }, pickers, removeButton, addButton);

  function createPicker(index: number) {
    const picker = h('input', { type: 'color', 'aria-label': `${spec.name} ${index + 1}` });
    picker.addEventListener('input', () =>
      callbacks.onValue(colors.map((color, other) => (other === index ? picker.value : color))),
    );
    return picker;
  }

  return {
    elements: [...text.elements, swatches],
    primary: text.primary,
    update(state) {
      const previous = colors;
      const value = state.value as string[] | undefined;
      colors = value?.length
        ? value
        : [...(spec.patternDefaults?.[getPaletteName(state.values)] ?? [])];
      text.update({ ...state, value: colors });
      swatches.hidden = colors.length > MAX_SWATCH_COUNT || spec.name !== 'palette';
      if (swatches.hidden) return pickers.replaceChildren();
      // Existing pickers are kept, because removing one closes its open dialog.
      while (pickers.children.length > colors.length) pickers.lastElementChild!.remove();
      colors.forEach((color, index) => {
        const existing = pickers.children[index] as HTMLInputElement | undefined;
        if (existing && color === previous[index]) return;
        (existing ?? pickers.appendChild(createPicker(index))).value = toHexColor(color);
      });
    },
  };
};

const createImageInputs: InputFactory = (spec, callbacks) => {
  const text = createTextInput(spec, callbacks);
  const fileInput = h('input', { type: 'file', accept: 'image/*', hidden: true });
  fileInput.addEventListener('change', () => {
    if (fileInput.files?.[0]) callbacks.onFile(fileInput.files[0]);
    fileInput.value = '';
  });
  const thumbnail = h('img', { alt: '' });
  const button = createButton('Choose or drop an image', () => fileInput.click(), 'file-picker');
  button.ariaLabel = `Choose or drop an image for ${spec.name}`;
  button.prepend(thumbnail);
  acceptFileDrop(button, callbacks.onFile);
  return {
    elements: [...text.elements, button, fileInput],
    primary: text.primary,
    update(state) {
      text.update(state);
      const url = getImageUrl(spec.name, state.value)?.href;
      thumbnail.hidden = !url;
      if (url && thumbnail.src !== url) thumbnail.src = url;
    },
  };
};

const createSelectInput: InputFactory = (spec, { onValue }) => {
  const choices = (spec.choices ?? []).map((name) => h('option', {}, name));
  const select = h('select', {}, ...choices);
  if (spec.default === null) select.prepend(h('option', { value: '' }, 'none'));
  select.addEventListener('change', () => onValue(select.value || undefined));
  const update = ({ value }: InputState) => (select.value = String(value ?? ''));
  return { elements: [select], primary: select, update };
};

const createSwitchInput: InputFactory = (_, { onValue }) => {
  const checkbox = h('input', { type: 'checkbox', role: 'switch' });
  checkbox.addEventListener('change', () => onValue(checkbox.checked));
  const update = ({ value }: InputState) => (checkbox.checked = value === true);
  return { elements: [checkbox], primary: checkbox, update };
};

export const INPUT_FACTORIES: Record<OptionSpec['kind'], InputFactory> = {
  flag: createSwitchInput,
  whole: createNumberInputs,
  number: createNumberInputs,
  angle: createNumberInputs,
  choice: createSelectInput,
  color: createColorInputs,
  colors: createColorListInputs,
  size: createTextInput,
  decal: createImageInputs,
  image: createImageInputs,
  text: createTextInput,
  texts: createTextInput,
  numbers: createTextInput,
  records: createJsonInput,
  map: createJsonInput,
};
