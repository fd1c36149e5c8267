// Seeded generator of valid and invalid options, for fuzz tests in Node and in the browser.

const createBytes = (length) => Uint8Array.from({ length }, (_, index) => index * 37);
const createImage = (width, height, length = 4 * width * height) => ({
  width,
  height,
  data: createBytes(length),
});

/** Each number is small or far past a limit, so that no call is slow. */
const EDGE_CASES = [
  0,
  -0,
  1,
  -1,
  2,
  3,
  0.5,
  1.0000001,
  1e-320,
  1e7,
  2 ** 31,
  2 ** 32,
  2 ** 53,
  1e308,
  NaN,
  Infinity,
  -Infinity,
  '',
  ' ',
  '0',
  ' 3 ',
  '1e999',
  '-',
  '50%',
  '2px',
  '1,5',
  'NaN',
  'null',
  'true',
  '\0',
  '\ud800',
  '🌍',
  '#',
  '#12',
  'rgb(',
  '((((',
  ')',
  '<b>&"',
  '__proto__',
  'var(--missing)',
  'CanvasText',
  'url()',
  '""',
  '[',
  '[{}]',
  '{"__proto__":1}',
  { src: '' },
  { latitude: 91, longitude: 0 },
  { type: 'FeatureCollection', features: [null] },
  '/missing.png',
  'x'.repeat(100_000),
  '9'.repeat(400),
  '('.repeat(5000),
  'red '.repeat(300),
  true,
  false,
  null,
  undefined,
  5n,
  Symbol('symbol'),
  () => 1,
  {},
  Object.create(null),
  new Date(0),
  new Map(),
  [],
  [0],
  [1, 2],
  [1, 2, 3],
  [1, 2, 3, 4],
  [NaN, 1, 1],
  [[1], [2], [3]],
  [null],
  new Array(3),
  ['red', 5],
  createBytes(0),
  createBytes(4),
  createBytes(18),
  createBytes(240),
  new Float32Array(3),
  new BigInt64Array(3),
  new ArrayBuffer(3),
  new DataView(new ArrayBuffer(3)),
  createImage(0, 0),
  createImage(2, 2, 15),
  createImage(-1, -1, 4),
  createImage(1.5, 2, 12),
  createImage(NaN, 1, 4),
  createImage(2 ** 30, 4, 0),
];
const COLORS = [
  '#f80',
  '#12345680',
  'tomato',
  'hsl(200 50% 50%)',
  'transparent',
  'oklch(70% 0.1 20)',
];
const SEEDS = [0, 7, 2 ** 32 - 1, 'ada', ' José ', '李雷'];
const MARKER_IDS = ['a', 7];
const UNKNOWN_NAMES = [
  'colour',
  'Frequency',
  'light-azimuth',
  '',
  '__proto__',
  'toString',
  'é'.repeat(999),
];

/** Returns `value` as JSON, with `null` for each BigInt. */
export const formatJson = (value) =>
  JSON.stringify(value, (_, item) => (typeof item === 'bigint' ? null : item));

/** Returns `value` as an attribute or a flag would give it. */
export const formatAsText = (value) =>
  typeof value === 'object' ? formatJson(value) : String(value);

export const toKebabCase = (name) => name.replace(/[A-Z]/g, '-$&').toLowerCase();

export class RandomInput {
  #state;
  #table;

  constructor(optionTable, seed) {
    this.#table = optionTable;
    this.#state = seed;
  }

  /** Returns a float in [0, 1) from a linear congruential generator. */
  nextFloat() {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    return this.#state / 2 ** 32;
  }

  nextBoolean(probability) {
    return this.nextFloat() < probability;
  }

  pickItem(items) {
    return items[Math.floor(this.nextFloat() * items.length)];
  }

  pickEdgeCase() {
    return this.pickItem(EDGE_CASES);
  }

  /** Returns one of `items` with probability 0.85, otherwise an edge case. */
  pickItemOrInvalid(items) {
    return this.nextBoolean(0.85) ? this.pickItem(items) : this.pickEdgeCase();
  }

  /** Returns [name, value]. With `edgeCaseProbability`, the value or the name is an edge case. */
  generateEntry(edgeCaseProbability = 0.3) {
    const spec = this.pickItem(this.#table);
    if (!this.nextBoolean(edgeCaseProbability)) return [spec.name, this.#generateValue(spec)];
    return [this.nextBoolean(0.05) ? this.pickItem(UNKNOWN_NAMES) : spec.name, this.pickEdgeCase()];
  }

  /** Returns up to `maxCount` options. About half of the results are invalid. */
  generateOptions(maxCount = 8) {
    const length = Math.ceil(this.nextFloat() * maxCount);
    const entries = Array.from({ length }, () => this.generateEntry(0.7 / length));
    return { ...(this.nextBoolean(0.25) && this.#generateBase()), ...Object.fromEntries(entries) };
  }

  /** Returns options that others need to have an effect, and that independent picks rarely give. */
  #generateBase() {
    const { choices } = this.#table.find(({ name }) => name === 'preset');
    const markers = MARKER_IDS.map((id) => ({ ...this.#generateMarker(), id }));
    const arcs = [this.#generateArc([...MARKER_IDS, this.generateLocation()])];
    return {
      preset: this.pickItem(choices),
      frequency: this.pickItem([1, 2, 2, 5]),
      ...(this.nextBoolean(0.4) && { markers, arcs }),
    };
  }

  /** Returns `text` with one character deleted, replaced or inserted, or with its end cut off. */
  mutateText(text) {
    const index = Math.floor(this.nextFloat() * text.length);
    const insertion = this.pickItem(['', ...',-."[]{}()%# é']);
    return text.slice(0, index) + insertion + text.slice(index + this.pickItem([0, 1, Infinity]));
  }

  /** Picks each field's value from its list. Now and then one is an edge case, or is left out. */
  generateRecord(valuesByField) {
    const entries = Object.entries(valuesByField).map(([field, values]) => [
      field,
      this.nextBoolean(0.02) ? this.pickEdgeCase() : this.pickItem(values),
    ]);
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }

  /** Returns a location in any of its forms. Favours the poles, the date line and antipodes. */
  generateLocation() {
    const { latitude, longitude } = this.generateRecord({
      latitude: [0, 0, 90, -90, 45, -45, 1e-9, ' 12.5°'],
      longitude: [0, 0, 180, -180, 179.999, 90, 360, '-20deg'],
    });
    const geometry = { type: 'Point', coordinates: [longitude, latitude] };
    return this.pickItem([
      { latitude, longitude },
      { latitude, longitude },
      { lat: latitude, lng: longitude },
      { lat: latitude, lon: longitude },
      geometry,
      { type: 'Feature', geometry },
    ]);
  }

  #generateMarker() {
    const style = {
      id: [undefined, undefined, ...MARKER_IDS, '<&">'],
      color: [undefined, ...COLORS],
      size: [undefined, 1, 200],
      altitude: [undefined, 0, 2],
      pulse: [undefined, true],
    };
    const [location, properties] = [this.generateLocation(), this.generateRecord(style)];
    return { ...location, ...(location.geometry ? { properties } : properties) };
  }

  #generateMarkers() {
    const features = this.#generateList(3, () => this.#generateMarker());
    return this.nextBoolean(0.2) ? { type: 'FeatureCollection', features } : features;
  }

  #generateArc(ends = [this.generateLocation(), this.generateLocation()]) {
    return this.generateRecord({
      from: ends,
      to: ends,
      color: [undefined, ...COLORS],
      width: [undefined, 0.1, 200],
      altitude: [undefined, 0, 2],
      duration: [undefined, 500],
    });
  }

  /** Returns a list, sometimes with one edge case in it. */
  #generateList(length, generateItem) {
    const list = Array.from({ length }, generateItem);
    if (this.nextBoolean(0.15)) list[length - 1] = this.pickEdgeCase();
    return list;
  }

  /** Returns a value of the option's kind; sometimes as text, which may have a unit or a typo. */
  #generateValue(spec) {
    const value = this.#generateValid(spec);
    if (value === null || value.data || !this.nextBoolean(0.2)) return value;
    const text = formatAsText(value);
    return this.pickItem([
      text,
      text,
      ` ${text.toUpperCase()} `,
      text + this.pickItem(['%', 'px', 'deg', 'turn']),
      this.mutateText(text),
    ]);
  }

  #generateValid({ name, kind, min, max = min + 6, choices }) {
    const number = () => this.pickItem([min, max, min + this.nextFloat() * (max - min)]);
    return {
      flag: () => this.nextBoolean(0.5),
      whole: () => (name === 'seed' ? this.pickItem(SEEDS) : Math.round(number())),
      number,
      angle: number,
      choice: () => this.pickItem(choices),
      color: () => this.pickItem(COLORS),
      colors: () => this.pickItem([null, null, ['red', '#00f'], createBytes(240)]),
      size: () => [0, 1, 2].map(() => this.pickItem([1e-6, 1, 2, 1e6])),
      decal: () => this.pickItem([null, createImage(1, 1), createImage(5, 3), 'Hi']),
      image: () => this.pickItem([null, createImage(1, 1), createImage(8, 4), createImage(1, 9)]),
      // The lengths are the vertex and face counts of the default shape.
      numbers: () => this.pickItem([null, this.#generateList(42, () => 2 * this.nextFloat() - 1)]),
      texts: () =>
        this.pickItem([
          null,
          this.#generateList(80, () => this.pickItem(['7', '', null, 12, '<&>'])),
        ]),
      records: () =>
        name === 'arcs'
          ? this.#generateList(3, () => this.#generateArc())
          : this.#generateMarkers(),
      map: () =>
        this.pickItem([
          null,
          this.generateRecord({ FR: COLORS, sgp: COLORS }),
          this.generateRecord({ [this.pickItem(['AQ', 'va', 'XKX', 'RU', 'ZZ', ''])]: COLORS }),
        ]),
      text: () => this.pickItem(['A ball', '</title>&"']),
    }[kind]();
  }
}

const VALIDATION_CODES = ['invalid-value', 'unknown-option', 'limit-exceeded', 'missing-import'];
/** The errors of a valid call that the state of the sphere or the runtime does not allow. */
const STATE_CODES = [
  'disposed',
  'canvas-unavailable',
  'image-load-failed',
  'unsupported-environment',
];

/** Rethrows `error` unless it has a documented code that is not a crash, and a short message. */
export function assertValidationError(error) {
  const codes = error instanceof RangeError ? VALIDATION_CODES : STATE_CODES;
  if (!codes.includes(error?.code) || error.message.length >= 400) throw error;
}
