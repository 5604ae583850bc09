/** The first place from `low` up to `high` at which `holds` is true, given that it stays so. If there is none, `high`. */
export function bisect(low: number, high: number, holds: (place: number) => boolean): number {
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (holds(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
