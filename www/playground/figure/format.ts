// Number formats for readouts, with a typographic minus sign.
export const formatFixed = (value: number, digitCount = 2) =>
  (Number(value.toFixed(digitCount)) + 0).toFixed(digitCount).replace('-', '−');

export const formatDegrees = (angle: number) => `${formatFixed(angle, 0)}°`;

export const formatInteger = (value: number) => value.toLocaleString('en');

export const formatVector = (values: readonly number[]) =>
  `(${values.map((value) => formatFixed(value)).join(', ')})`;

export const formatRgb = (channels: readonly number[]) =>
  `rgb(${channels.map(Math.round).join(' ')})`;
