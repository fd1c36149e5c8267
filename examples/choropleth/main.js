/** @type {Record<string, { column: number, unit: string, thresholds: number[], colors: string[] }>} */
const INDICATORS = {
  lifeExpectancy: {
    column: 0,
    unit: 'years',
    thresholds: [0, 60, 65, 70, 75, 80],
    colors: ['#f6c744', '#a9cf54', '#4fbb84', '#2398a4', '#2a69ad', '#33348c'],
  },
  income: {
    column: 1,
    unit: 'dollars a year',
    thresholds: [0, 2000, 5000, 10_000, 20_000, 40_000],
    colors: ['#fbc96b', '#f99a58', '#ec6a5e', '#c9437a', '#8f3090', '#4d2585'],
  },
};

const [globe] = document.querySelectorAll('lowpoly-sphere');
const [legend] = document.querySelectorAll('ol');
const [form] = document.forms;

// Each line is an ISO 3166-1 code, the two indicators, and a location inside the country.
const lines = (await (await fetch('countries.csv')).text()).trim().split('\n').slice(1);
const rows = new Map(lines.map((line) => [line.slice(0, 2), line.slice(3).split(',').map(Number)]));

const countryNames = new Intl.DisplayNames('en', { type: 'region' });
const choices = [...rows.keys()].map((code) => new Option(countryNames.of(code), code));
form.country.append(...choices.sort((a, b) => a.text.localeCompare(b.text)));
form.country.value = 'KE';

function updateMap() {
  const { column, thresholds, colors } = INDICATORS[form.indicator.value];
  globe.countryColors = Object.fromEntries(
    [...rows].map(([code, row]) => [
      code,
      colors[thresholds.findLastIndex((min) => row[column] >= min)],
    ]),
  );
  const format = new Intl.NumberFormat('en', { notation: 'compact' });
  legend.replaceChildren(
    ...thresholds.map((min, index) => {
      const item = document.createElement('li');
      item.style.borderColor = colors[index];
      item.textContent = min ? `${format.format(min)}+` : `< ${format.format(thresholds[1])}`;
      return item;
    }),
  );
  updateSelection();
}

/** Shows the selected country's value and marker, and returns its location. */
function updateSelection() {
  const { column, unit } = INDICATORS[form.indicator.value];
  const row = rows.get(form.country.value) ?? [];
  form.readout.value = `${row[column].toLocaleString('en', { maximumFractionDigits: 1 })} ${unit}`;
  const location = { latitude: row[2], longitude: row[3] };
  globe.markers = [{ ...location, color: 'var(--text)' }];
  return location;
}

for (const radio of form.indicator) radio.addEventListener('change', updateMap);
form.country.addEventListener('change', () => globe.sphere?.turnTo(updateSelection()));
globe.addEventListener('faceclick', ({ detail: { x, y } }) => {
  const country = globe.sphere?.pickLocation(x, y)?.country;
  if (!country || !rows.has(country)) return;
  form.country.value = country;
  updateSelection();
});
updateMap();

export {};
