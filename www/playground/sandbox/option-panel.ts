// One control for each row of the library's option table, in one tab for each group.
import { optionTable, type OptionSpec } from 'lowpoly-sphere';
import { createRadioGroup, createUniqueId } from '../controls.ts';
import { createButton, h } from '../dom.ts';
import { INPUT_FACTORIES, type InputCallbacks } from './option-inputs.ts';
import type { OptionChanges, OptionOverrides } from './state.ts';
import { loadTabValue, saveTabValue } from './storage.ts';

export interface PanelState {
  options: OptionOverrides;
  values: OptionChanges;
  pendingText: Record<string, string>;
  /** The reason why each option's last input was rejected. */
  errors: Record<string, string>;
}

const TAB_TITLES: Record<OptionSpec['group'], string> = {
  shape: 'Shape',
  terrain: 'Terrain',
  paint: 'Material',
  light: 'Light',
  view: 'View',
  globe: 'Globe',
  host: 'View',
  mesh: 'Shape',
};

/** Returns whether the option affects the result, given the `values` of the others. */
function isApplicable({ appliesWhen }: OptionSpec, values: OptionChanges): boolean {
  if (!appliesWhen?.length) return true;
  return appliesWhen.some(({ option, values: allowed }) => {
    const value = values[option];
    if (allowed) return allowed.includes(String(value));
    return Array.isArray(value) ? value.length > 0 : Boolean(value);
  });
}

function createOptionRow(spec: OptionSpec, callbacks: InputCallbacks) {
  const { name } = spec;
  const inputs = INPUT_FACTORIES[spec.kind](spec, callbacks);
  const id = (inputs.primary.id = createUniqueId());
  const resetButton = createButton('×', () => {
    callbacks.onValue(undefined);
    inputs.primary.focus();
  });
  resetButton.ariaLabel = resetButton.title = `Reset ${name}`;
  const errorMessage = h('p', { class: 'error-message', id: `${id}-error`, role: 'alert' });
  const description = h('small', { id: `${id}-description` });
  const element = h(
    'div',
    { class: 'option', 'data-option': name },
    h('span', { class: 'option-name' }, h('label', { for: id }, name), resetButton),
    h('div', { class: 'option-inputs' }, ...inputs.elements),
    errorMessage,
    description,
  );
  const fields = [...element.querySelectorAll('input, select, textarea')];
  for (const field of fields) {
    field.setAttribute('aria-describedby', `${errorMessage.id} ${description.id}`);
  }

  function update({ options, values, pendingText, errors }: PanelState) {
    const isOverridden = name in options;
    const hasInput = isOverridden || name in pendingText;
    const hasEffect = isApplicable(spec, values);
    // An override stays visible while it has no effect, so that it can be removed.
    element.hidden = !hasEffect && !hasInput;
    element.classList.toggle('changed', isOverridden);
    resetButton.hidden = !hasInput;
    description.textContent = hasEffect
      ? spec.doc.replaceAll('`', '')
      : 'No effect with the other options as they are.';
    const error = errors[name] ?? '';
    if (errorMessage.textContent !== error) errorMessage.textContent = error;
    for (const field of fields) field.ariaInvalid = error ? 'true' : null;
    inputs.update({ value: values[name], isOverridden, pendingText: pendingText[name], values });
  }

  return { element, update, tabTitle: TAB_TITLES[spec.group] };
}

export function createOptionPanel(
  getCallbacks: (name: string) => InputCallbacks,
  markerTool: HTMLElement,
) {
  const rows = optionTable.map((spec) => createOptionRow(spec, getCallbacks(spec.name)));
  const titles = [...new Set(Object.values(TAB_TITLES))];
  const tabPanels = titles.map((title) => {
    const elements = rows.filter((row) => row.tabTitle === title).map((row) => row.element);
    return h(
      'div',
      { class: 'option-list', 'data-tab': title },
      title === TAB_TITLES.globe ? markerTool : '',
      ...elements,
    );
  });
  const tabs = createRadioGroup('Options', titles, selectTab);

  function selectTab(title: string) {
    tabs.setValue(title);
    for (const panel of tabPanels) panel.hidden = panel.dataset.tab !== title;
    saveTabValue('tab', title);
  }

  selectTab(titles.find((title) => title === loadTabValue('tab')) ?? titles[0]);
  return {
    element: h('div', { class: 'options' }, tabs.element, ...tabPanels),
    update: (state: PanelState) => rows.forEach((row) => row.update(state)),
  };
}
