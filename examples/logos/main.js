/** The colour of each sphere. Its logo is the SVG of the same name under marks/. */
const COLORS = {
  Bolt: '#ffc93c',
  Tide: '#1f8fe5',
  Fox: '#ff7a3d',
  Pine: '#1d9e6f',
  Moon: '#3a3580',
  Heart: '#f0476b',
  Gem: '#8b5cf6',
  Sun: '#fff4dc',
  Sail: '#14b8c4',
  Flame: '#d9342b',
  Leaf: '#a3d940',
  Peak: '#2f5bea',
  Owl: '#2a2f45',
  Bloom: '#ff9ec4',
  Kite: '#5ec8ff',
  Crown: '#b0309b',
  Fish: '#ffa62b',
  Key: '#0f766e',
};
/** Distance from the spheres to the plane of the pointer, in CSS pixels. */
const POINTER_DISTANCE = 900;

const [grid] = document.querySelectorAll('fieldset');
const [template] = document.querySelectorAll('template');
const [status] = document.querySelectorAll('output');
const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

const spheres = Object.entries(COLORS).map(([name, color]) => {
  const tile = document.importNode(template.content, true);
  const [sphere] = tile.querySelectorAll('lowpoly-sphere');
  const [radio] = tile.querySelectorAll('input');
  sphere.color = color;
  sphere.decal = `marks/${name.toLowerCase()}.svg`;
  sphere.after(name);
  radio.addEventListener('change', () => {
    status.value = `You picked ${name}.`;
    lookAt(getCenter(sphere));
  });
  grid.append(tile);
  return sphere;
});

addEventListener('pointermove', (event) => reducedMotion.matches || lookAt(event));

/** @param {{ x: number, y: number }} target In viewport coordinates. */
function lookAt(target) {
  for (const sphere of spheres) {
    const { x, y } = getCenter(sphere);
    sphere.yaw = getViewAngle(target.x - x);
    sphere.pitch = getViewAngle(target.y - y);
  }
}

/** @param {number} offset */
function getViewAngle(offset) {
  return (Math.atan2(offset, POINTER_DISTANCE) * 180) / Math.PI;
}

/** @param {Element} element */
function getCenter(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

export {};
