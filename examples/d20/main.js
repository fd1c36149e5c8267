const [die] = document.querySelectorAll('lowpoly-sphere');
const [result] = document.querySelectorAll('output');
const [keypad] = document.querySelectorAll('fieldset');
const [rollButton] = document.querySelectorAll('#roll');

/** The number on each face, by face index. As on a real die, opposite faces sum to 21. */
const NUMBERS = [8, 20, 3, 15, 2, 14, 5, 17, 12, 10, 1, 13, 6, 18, 7, 19, 4, 16, 11, 9];
// A full stop tells 6 from 9.
die.faceLabels = NUMBERS.map((number) =>
  number === 6 || number === 9 ? `${number}.` : `${number}`,
);

const keys = NUMBERS.map((_, index) => {
  const key = keypad.appendChild(document.createElement('button'));
  key.textContent = `${index + 1}`;
  key.addEventListener('click', () => turnToFace(NUMBERS.indexOf(index + 1)));
  return key;
});

let activeTurnCount = 0;
await die.ready;
await turnToFace(NUMBERS.indexOf(20), { duration: 0 });

rollButton.addEventListener('click', () =>
  turnToFace(Math.floor(20 * Math.random()), {
    duration: 1600,
    easing: 'ease-out',
    revolutions: 2,
  }),
);
die.addEventListener('faceclick', ({ detail }) => turnToFace(detail.face));
die.addEventListener('viewchange', updateResult);

/**
 * @param {number} face
 * @param {{ duration?: number, easing?: 'ease-out', revolutions?: number }} [timing]
 */
async function turnToFace(face, timing) {
  activeTurnCount++;
  updateResult();
  await die.sphere?.turnTo(face, timing);
  activeTurnCount--;
  updateResult();
}

/** Announces the face at the centre of the view, whether a roll or a drag put it there. */
function updateResult() {
  const face = activeTurnCount ? null : die.sphere?.pick(die.clientWidth / 2, die.clientHeight / 2);
  const number = face == null ? null : NUMBERS[face];
  const text = number ? `It’s ${number}` : '';
  // Screen readers announce every write, even of unchanged text.
  if (result.value !== text) result.value = text;
  keys.forEach((key, index) => (key.ariaCurrent = `${index + 1 === number}`));
}

export {};
