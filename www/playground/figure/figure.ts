import {
  createRadioGroup,
  createSlider,
  createSwitch,
  type Control,
  type SliderRange,
} from '../controls.ts';
import { createButton, getErrorMessage, h, observeVisibility } from '../dom.ts';
import { formatDegrees } from './format.ts';
import { listenForGestures } from './gestures.ts';
import { Panel, type PanelSpec } from './panel.ts';

export type MountFigure = (container: HTMLElement, signal: AbortSignal) => { redraw(): void };

/** Labelled values, shown under the controls. */
export type Readout = Record<string, string>;

type ControlSpec = { label: string } & (
  SliderRange | { choices: readonly string[] } | { isSwitch: true }
);

/** A state, the inputs that change it, and a function that draws it. Handlers return a patch. */
export interface FigureSpec<State, Name extends string> {
  initialState: State;
  panels: Record<Name, PanelSpec>;
  controls: { [Key in keyof State]?: ControlSpec };
  /** Buttons, by label. */
  actions?: Record<string, (state: NoInfer<State>) => Partial<NoInfer<State>>>;
  onDrag?: (state: NoInfer<State>, dx: number, dy: number) => Partial<NoInfer<State>>;
  /** Makes a vertical swipe on an image a drag. By default it scrolls the page. */
  capturesVerticalDrag?: boolean;
  /** Handles a tap on `face` of the first panel's sphere, at the canvas point `x`, `y`. */
  onPick?: (face: number, x: number, y: number, panel: Panel) => Partial<NoInfer<State>>;
  draw(state: State, panels: Record<Name, Panel>): Readout | Promise<Readout>;
}

export const defineAngleSlider = (label: string, min: number, max: number) => ({
  label,
  min,
  max,
  format: formatDegrees,
});

export const defineFractionSlider = (label: string) => ({ label, min: 0, max: 1, step: 0.01 });

function createControl(spec: ControlSpec, onInput: (value: unknown) => void): Control<unknown> {
  if ('choices' in spec) return createRadioGroup(spec.label, spec.choices, onInput);
  if ('isSwitch' in spec) return createSwitch(spec.label, onInput);
  return createSlider(spec.label, spec, onInput);
}

export function defineFigure<State extends object, Name extends string>(
  spec: FigureSpec<State, Name>,
): MountFigure {
  return (container, signal) => {
    let state = spec.initialState;
    let [isVisible, isDirty, isDrawing] = [false, true, false];

    const panelEntries = Object.entries<PanelSpec>(spec.panels).map(
      ([name, panelSpec]) => [name, new Panel(panelSpec, signal)] as const,
    );
    const panels = Object.fromEntries(panelEntries) as Record<Name, Panel>;
    const viewport = h('div', { class: 'viewport' }, ...panelEntries.map(([, p]) => p.element));
    const readout = h('dl', { class: 'readout' });
    const controls = Object.entries(spec.controls as Record<string, ControlSpec>).map(
      ([key, control]) => ({
        key: key as keyof State,
        control: createControl(control, (value) => patchState({ [key]: value } as Partial<State>)),
      }),
    );
    const actionButtons = Object.entries(spec.actions ?? {}).map(([label, getPatch]) =>
      createButton(label, () => patchState(getPatch(state))),
    );
    const resetButton = createButton('↺', () => patchState(spec.initialState), 'reset-figure');
    resetButton.title = resetButton.ariaLabel = 'Reset the figure';

    function patchState(patch: Partial<State>) {
      state = { ...state, ...patch };
      for (const { key, control } of controls) control.setValue(state[key]);
      resetButton.ariaDisabled = `${JSON.stringify(state) === JSON.stringify(spec.initialState)}`;
      isDirty = true;
      void drawIfDirty();
    }

    /** Draws only while visible. Patches that arrive during a draw are coalesced into the next. */
    async function drawIfDirty() {
      if (isDrawing) return;
      isDrawing = true;
      while (isDirty && isVisible && !signal.aborted) {
        isDirty = false;
        container.ariaBusy = 'true';
        try {
          showReadout(await spec.draw(state, panels));
        } catch (error) {
          showReadout({ Error: getErrorMessage(error) });
        }
        await new Promise(requestAnimationFrame);
        container.ariaBusy = `${isDirty}`;
      }
      isDrawing = false;
    }

    function showReadout(values: Readout) {
      readout.replaceChildren(
        ...Object.entries(values).map(([name, value]) =>
          h('div', {}, h('dt', {}, name), h('dd', {}, value)),
        ),
      );
    }

    const { onDrag, onPick } = spec;
    if (onDrag) {
      viewport.tabIndex = 0;
      viewport.role = 'group';
      viewport.ariaLabel = `Drag, or use the arrow keys.${onPick ? ' Enter picks the centre.' : ''}`;
      viewport.classList.toggle('captures-vertical-drag', spec.capturesVerticalDrag === true);
      listenForGestures(
        viewport,
        (dx, dy) => patchState(onDrag(state, dx, dy)),
        (clientX, clientY) => {
          const [, panel] = panelEntries[0];
          const [x, y] = panel.toCanvasPoint(clientX, clientY);
          const face = panel.sphere?.pick(x, y);
          if (onPick && typeof face === 'number') patchState(onPick(face, x, y, panel));
        },
      );
    }

    const inputs = controls.map(({ control }) => control.element);
    if (actionButtons.length) inputs.push(h('div', { class: 'buttons' }, ...actionButtons));
    // The readout is last, so that a change of its height cannot move a slider during a drag.
    const parts = [viewport, h('div', { class: 'controls' }, ...inputs), readout, resetButton];
    container.prepend(h('div', { class: 'figure-body' }, ...parts));
    patchState({});
    observeVisibility(container, signal, (isInViewport) => {
      isVisible = isInViewport;
      void drawIfDirty();
    });
    return { redraw: () => patchState({}) };
  };
}
