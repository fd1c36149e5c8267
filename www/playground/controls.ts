import { h } from './dom.ts';

/** A labelled input. `setValue` updates it without firing its `onInput` callback. */
export interface Control<Value> {
  element: HTMLElement;
  setValue(value: Value): void;
}

export interface SliderRange {
  min: number;
  max: number;
  step?: number;
  format?: (value: number) => string;
}

/** Horizontal distance in CSS pixels at which a touch becomes a drag of the slider. */
const TOUCH_DRAG_THRESHOLD = 8;

let nextId = 0;
export const createUniqueId = () => `control-${nextId++}`;

/**
 * Creates a range input that ignores a page scroll starting on it. Browsers move the thumb on
 * touch down, so the value is withheld until the touch is known to be a tap or a horizontal drag.
 */
export function createRangeInput(
  { min, max, step = 1 }: SliderRange,
  onInput: (value: number) => void,
) {
  const input = h('input', { type: 'range', id: createUniqueId(), min, max, step });
  let touch: { startX: number; startValue: string; withheldValue?: string } | undefined;

  function commitTouch() {
    const value = touch?.withheldValue;
    touch = undefined;
    if (value === undefined) return;
    input.value = value;
    onInput(input.valueAsNumber);
  }

  input.addEventListener('pointerdown', ({ pointerType, clientX }) => {
    touch = pointerType === 'touch' ? { startX: clientX, startValue: input.value } : undefined;
  });
  input.addEventListener('pointermove', ({ clientX }) => {
    if (touch && Math.abs(clientX - touch.startX) >= TOUCH_DRAG_THRESHOLD) commitTouch();
  });
  input.addEventListener('pointerup', commitTouch);
  // A scroll cancels the pointer, so no `pointerup` commits it; the touch itself ends later.
  for (const type of ['touchend', 'touchcancel']) {
    input.addEventListener(type, () => (touch = undefined));
  }
  input.addEventListener('input', () => {
    if (!touch) return onInput(input.valueAsNumber);
    touch.withheldValue = input.value;
    input.value = touch.startValue;
  });
  return input;
}

export function createSlider(
  label: string,
  range: SliderRange,
  onInput: (value: number) => void,
): Control<number> {
  const { step = 1, format = (value) => value.toFixed(step < 1 ? 2 : 0) } = range;
  const input = createRangeInput(range, onInput);
  const valueText = h('span', { class: 'slider-value', 'aria-hidden': 'true' });
  // Reserving the width keeps the label from rewrapping during a drag.
  const maxLength = Math.max(format(range.min).length, format(range.max).length);
  valueText.style.minWidth = `${maxLength}ch`;
  return {
    element: h('div', { class: 'slider' }, h('label', { for: input.id }, label), valueText, input),
    setValue(value) {
      input.valueAsNumber = value;
      input.ariaValueText = valueText.textContent = format(value);
    },
  };
}

export function createRadioGroup(
  label: string,
  choices: readonly string[],
  onInput: (value: string) => void,
): Control<string> {
  const name = createUniqueId();
  const radios = choices.map((value) => h('input', { type: 'radio', name, value }));
  for (const radio of radios) radio.addEventListener('input', () => onInput(radio.value));
  return {
    element: h(
      'div',
      { class: 'radio-group', role: 'radiogroup', 'aria-labelledby': name },
      h('span', { id: name }, label),
      h('div', {}, ...radios.map((radio) => h('label', {}, radio, radio.value))),
    ),
    setValue(value) {
      for (const radio of radios) radio.checked = radio.value === value;
    },
  };
}

export function createSwitch(label: string, onInput: (value: boolean) => void): Control<boolean> {
  const input = h('input', { type: 'checkbox', role: 'switch' });
  input.addEventListener('input', () => onInput(input.checked));
  return {
    element: h('label', { class: 'switch' }, input, label),
    setValue(value) {
      input.checked = value;
    },
  };
}
