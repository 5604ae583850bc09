/** A line for each row, with its cells in columns. Those of figures are aligned on the right. */
export function inColumns(
  rows: readonly (readonly string[])[],
  holdsFigures = (_column: number): boolean => false,
): string[] {
  const widths = rows[0].map((_, column) => rows.reduce((widest, row) => Math.max(widest, row[column].length), 0));
  const pad = (cell: string, column: number): string => {
    if (holdsFigures(column)) return cell.padStart(widths[column]);
    return column < widths.length - 1 ? cell.padEnd(widths[column]) : cell;
  };
  return rows.map((row) => row.map(pad).join('  '));
}
