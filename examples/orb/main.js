const SAMPLE_INTERVAL_MS = 120;

/** @type {Record<string, (seconds: number) => number>} Simulated levels, from 0 to 1. */
const SIGNALS = {
  idle: (seconds) => 0.1 + 0.08 * Math.sin(1.5 * seconds),
  speech: (seconds) => Math.abs(Math.sin(1.1 * seconds) * (0.65 + 0.35 * Math.sin(9 * seconds))),
  beat: (seconds) => Math.exp(-4 * (seconds % 0.72)),
};

const [orb] = document.querySelectorAll('lowpoly-sphere');
const { signal, level } = document.forms[0];
let noisePhase = 0;

/** Eases towards the slider's level. Each call takes over from the previous one's current values. */
function animateToLevel() {
  noisePhase += 0.03 + 0.1 * level.valueAsNumber;
  orb.animateTo(
    { relief: 0.04 + 0.26 * level.valueAsNumber, noisePhase },
    { duration: 1.5 * SAMPLE_INTERVAL_MS, easing: 'linear' },
  );
}

await orb.ready;
if (matchMedia('(prefers-reduced-motion: reduce)').matches) signal.value = 'manual';
animateToLevel();

level.addEventListener('input', () => {
  signal.value = 'manual';
  animateToLevel();
});
setInterval(() => {
  if (signal.value === 'manual' || document.hidden) return;
  level.valueAsNumber = SIGNALS[signal.value](performance.now() / 1000);
  animateToLevel();
}, SAMPLE_INTERVAL_MS);

export {};
