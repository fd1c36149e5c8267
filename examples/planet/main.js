// The planet is one element in index.html. This script handles the two buttons.
const [planet, moon] = document.querySelectorAll('lowpoly-sphere');
const [nextButton, pauseButton] = document.querySelectorAll('button');
const [seedLabel] = document.querySelectorAll('#seed');

await Promise.all([planet.ready, moon.ready]);

let seed = 1;
nextButton.addEventListener('click', () => {
  seedLabel.textContent = `${++seed}`;
  planet.animateTo({ seed }, { duration: 1200 });
});

pauseButton.addEventListener('click', () => setPaused(!planet.paused));
// The Space key and prefers-reduced-motion also pause the planet.
planet.addEventListener('keyup', () => setPaused(planet.paused));
setPaused(planet.paused);

/** @param {boolean} isPaused */
function setPaused(isPaused) {
  for (const sphere of [planet, moon]) {
    if (sphere.paused !== isPaused) sphere[isPaused ? 'pause' : 'play']();
  }
  pauseButton.textContent = isPaused ? 'Play' : 'Pause';
}

export {};
