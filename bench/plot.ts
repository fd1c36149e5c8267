// Plots the `frame` suite's table as SVG: time against face count, on logarithmic axes.
import { formatNumber, type Table } from './table.ts';

const SERIES = [
  { row: 'pixels', label: 'lowpoly-sphere', color: '#1f6fd6', width: 3.5 },
  { row: 'tuned JavaScript', color: '#1b8a5a' },
  { row: 'plain JavaScript', color: '#8a6d1b' },
  { row: 'three.js', label: 'three.js, no GPU', color: '#c2410c' },
  { row: 'Zdog', color: '#9333ea' },
  { row: 'Seen.js', color: '#be185d' },
  { row: 'upload alone', color: '#64748b', dashes: '4 4' },
];

const PLOT_AREA = { left: 64, right: 560, top: 52, bottom: 372 };
const LABEL_HEIGHT = 16;

export function plotFrameTimes({ title, columns, rows }: Table) {
  const lines = SERIES.filter(({ row }) => row in rows).map((series) => ({
    ...series,
    times: rows[series.row].map((cell) => cell?.value ?? NaN),
  }));
  const exponents = lines.flatMap(({ times }) => times.map(Math.log10));
  const [minExponent, maxExponent] = [
    Math.floor(Math.min(...exponents)),
    Math.ceil(Math.max(...exponents)),
  ];
  const logFaceCounts = columns.map((column) => Math.log(Number(column.replaceAll(',', ''))));
  const xs = logFaceCounts.map((logFaceCount) =>
    Math.round(
      PLOT_AREA.left +
        ((PLOT_AREA.right - PLOT_AREA.left) * (logFaceCount - logFaceCounts[0])) /
          (Math.max(...logFaceCounts) - logFaceCounts[0]),
    ),
  );
  const toY = (ms: number) =>
    Math.round(
      PLOT_AREA.bottom -
        ((PLOT_AREA.bottom - PLOT_AREA.top) * (Math.log10(ms) - minExponent)) /
          (maxExponent - minExponent),
    );

  const grid = Array.from(
    { length: maxExponent - minExponent + 1 },
    (_, step) => 10 ** (minExponent + step),
  ).map(
    (ms) => `<path d="M${PLOT_AREA.left} ${toY(ms)}H${PLOT_AREA.right}" stroke="#e2e8f0"/>
<text x="${PLOT_AREA.left - 8}" y="${toY(ms) + 4}" text-anchor="end">${formatNumber(ms)}</text>`,
  );
  const ticks = columns.map(
    (column, i) =>
      `<text x="${xs[i]}" y="${PLOT_AREA.bottom + 22}" text-anchor="middle">${column}</text>`,
  );

  const lastIndex = columns.length - 1;
  let labelY = 0;
  const curves = lines
    .toSorted((a, b) => b.times[lastIndex] - a.times[lastIndex])
    .map(({ row, label = row, color, width = 1.5, dashes = 'none', times }) => {
      labelY = Math.max(labelY + LABEL_HEIGHT, toY(times[lastIndex]) + 4);
      const points = times.map((ms, i) => `${xs[i]},${toY(ms)}`).join(' ');
      return `<polyline points="${points}" fill="none" stroke="${color}" stroke-width="${width}" stroke-dasharray="${dashes}"/>
<text x="${PLOT_AREA.right + 10}" y="${labelY}" fill="${color}">${label}: ${formatNumber(times[lastIndex])}</text>`;
    });

  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 760 412" font-family="system-ui, sans-serif" font-size="13" fill="#334155" stroke-linejoin="round">
<title>${title}</title>
<rect width="760" height="412" rx="8" fill="#fff"/>
<text x="24" y="28" font-weight="600">${title}. Lower is faster.</text>
${[...grid, ...ticks, ...curves].join('\n')}
</svg>
`;
}
