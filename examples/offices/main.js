// The markers, arcs and labels are all in index.html. This script makes the buttons fly to them.
const [globe] = document.querySelectorAll('lowpoly-sphere');
const buttons = document.querySelectorAll('button');
/** @type {{ id: string, latitude: number, longitude: number }[]} */
const offices = JSON.parse(globe.getAttribute('markers') ?? '');

/** @param {unknown} id */
function selectOffice(id) {
  for (const button of buttons) button.ariaCurrent = `${button.dataset.marker === id}`;
  const office = offices.find((office) => office.id === id);
  if (office) globe.sphere?.turnTo(office, { duration: 1200 });
}

for (const button of buttons) {
  button.addEventListener('click', () => selectOffice(button.dataset.marker));
}

function updateClocks() {
  for (const time of document.querySelectorAll('time')) {
    const format = new Intl.DateTimeFormat('en-GB', {
      timeStyle: 'short',
      timeZone: time.dataset.zone,
    });
    time.textContent = format.format();
  }
}
updateClocks();
setInterval(updateClocks, 10_000);

const lightScheme = matchMedia('(prefers-color-scheme: light)');
const updatePreset = () => (globe.preset = lightScheme.matches ? 'earth-hex-light' : 'earth-hex');
lightScheme.addEventListener('change', updatePreset);
updatePreset();

export {};
