import { createSphere, type Sphere, type SphereOptions } from 'lowpoly-sphere';
import { createElementSnippet } from '../playground/sandbox/snippets.ts';
import { createScenePicker, loadScene, SCENES, type Scene } from './scenes.ts';

/** The slider's values. Face count is quadratic in the frequency, so they are spaced geometrically. */
const FREQUENCIES = [1, 2, 3, 4, 5, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128];
/** The paths renderer makes a canvas call for each face; more would block the page. */
const MAX_PATHS_FREQUENCY = 24;
/** Presets build terrain, which makes each slider step cost more. */
const MAX_PRESET_FREQUENCY = 64;
const READOUT_INTERVAL_MS = 500;

const queryElement = <T extends HTMLElement>(selector: string) =>
  document.querySelector(selector) as T;
const form = queryElement<HTMLFormElement>('form');
const slider = queryElement<HTMLInputElement>('#frequency');
const snippet = queryElement<HTMLTextAreaElement>('#snippet');

let scene = SCENES[0];
/** The scene's options, with those that the controls override. */
let options = { ...scene.options };
/** The angles when the scene opened, to tell which ones the user has changed. */
let initialPose: Record<string, number> = {};

function getPose({ options, paused }: Sphere) {
  const { yaw, pitch, lightAzimuth, lightElevation, spin } = options;
  return { ...((paused || spin === 0) && { yaw }), pitch, lightAzimuth, lightElevation };
}

async function selectScene(sphere: Sphere, nextScene: Scene) {
  scene = nextScene;
  await loadScene(nextScene);
  if (scene !== nextScene) return;
  const staleNames = [...Object.keys({ ...options, ...getPose(sphere) }), 'yaw'];
  options = { ...scene.options };
  sphere.set({ ...Object.fromEntries(staleNames.map((name) => [name, null])), ...options });
  initialPose = { ...getPose(sphere), yaw: sphere.options.yaw };
  form.renderer.value = 'auto';
  queryElement('#sphere').dataset.scene = scene.name;
  const dragsLight = sphere.options.drag === 'light';
  queryElement('#hint').textContent = dragsLight ? 'Drag to move the light' : 'Drag to rotate';
  updateControls(sphere);
}

function getMaxFrequency() {
  if (form.renderer.value === 'paths') return MAX_PATHS_FREQUENCY;
  return options.preset ? MAX_PRESET_FREQUENCY : FREQUENCIES.at(-1)!;
}

function applyControls(sphere: Sphere, changedInput: EventTarget | null) {
  const requested =
    changedInput === slider ? FREQUENCIES[slider.valueAsNumber] : sphere.options.frequency;
  const frequency = Math.min(requested, getMaxFrequency());
  if (frequency !== sphere.options.frequency) options.frequency = frequency;
  options.renderer = form.renderer.value;
  sphere.set(options as SphereOptions);
  updateControls(sphere);
}

function updateControls(sphere: Sphere) {
  const { frequency } = sphere.options;
  slider.max = `${FREQUENCIES.indexOf(getMaxFrequency())}`;
  slider.valueAsNumber = FREQUENCIES.findIndex((value) => value >= frequency);
  queryElement('#frequency-value').textContent = slider.ariaValueText = `${frequency}`;
  queryElement('#copy-status').textContent = '';
  snippet.hidden = true;
}

function updateStats({ stats }: Sphere) {
  queryElement('#faces').textContent = `${stats.faces.toLocaleString('en')} faces`;
  queryElement('#frame-time').textContent = `${stats.renderer}, ${stats.frameMs.toFixed(1)} ms`;
}

async function copyElement(sphere: Sphere) {
  const attributes = { ...options };
  if (attributes.renderer === 'auto') delete attributes.renderer;
  for (const [name, angle] of Object.entries(getPose(sphere))) {
    if (angle !== initialPose[name]) attributes[name] = Number(angle.toFixed(2));
  }
  snippet.value = createElementSnippet(attributes, new URL('dist/', location.href));
  snippet.hidden = false;
  snippet.scrollIntoView({ block: 'nearest' });
  try {
    await navigator.clipboard.writeText(snippet.value);
    queryElement('#copy-status').textContent = 'Copied. Paste it into any page.';
  } catch {
    // The Clipboard API is absent on plain HTTP, and the user can deny its permission.
    queryElement('#copy-status').textContent = 'No clipboard access. Copy this text:';
    snippet.focus();
    snippet.select();
  }
}

function showError(error: unknown) {
  queryElement('#render-error').textContent = `The sphere cannot be drawn. ${error}`;
  queryElement('#render-error').hidden = false;
}

try {
  const sphere = await createSphere(queryElement<HTMLCanvasElement>('#sphere'), options);
  await selectScene(sphere, scene);
  form.addEventListener('input', ({ target }) => {
    if (target !== snippet) applyControls(sphere, target);
  });
  queryElement('#copy').addEventListener('click', () => void copyElement(sphere));
  sphere.render();
  updateStats(sphere);
  setInterval(() => updateStats(sphere), READOUT_INTERVAL_MS);
  await createScenePicker(queryElement('#scenes'), (nextScene) => {
    selectScene(sphere, nextScene).catch(showError);
  });
} catch (error) {
  showError(error);
}
