// How the benchmarks reduce and print their figures.
export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

export const geometricMean = (numbers) => numbers.reduce((product, each) => product * each) ** (1 / numbers.length);

export const verdict = (value, most) => `(target: at most ${most}, ${value <= most ? 'met' : 'MISSED'})`;

/** Two columns of names, and then figures. */
export function row(...cells) {
  console.log(cells.map((cell, index) => (index < 2 ? cell.padEnd(14) : cell.padStart(11))).join(''));
}
