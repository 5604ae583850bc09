/** A line that goes from left to right, as its extent in each column of pixels. A path of such zigzags fills slowly. */
export class Columns {
  /** The highest point of all, and the ends of the part that is to be stroked. */
  private readonly peaks: Float32Array;
  private readonly tops: Float32Array;
  private readonly bottoms: Float32Array;
  private last: { x: number; y: number } | undefined = undefined;

  constructor(
    private readonly left: number,
    private readonly right: number,
  ) {
    this.peaks = new Float32Array(Math.ceil(right) + 1).fill(Infinity);
    this.tops = this.peaks.slice();
    this.bottoms = new Float32Array(this.peaks.length);
  }

  lineTo(x: number, y: number, isStroked: boolean): void {
    const { peaks, tops, bottoms, last: from = { x, y } } = this;
    this.last = { x, y };
    const yAt = (at: number): number => from.y + ((y - from.y) * (at - from.x)) / (x - from.x);
    for (let column = Math.floor(Math.max(from.x, this.left)); column <= Math.min(x, this.right); column++) {
      const [enters, leaves] = [column > from.x ? yAt(column) : from.y, column + 1 < x ? yAt(column + 1) : y];
      peaks[column] = Math.min(peaks[column], enters, leaves);
      if (!isStroked) continue;
      tops[column] = Math.min(tops[column], enters, leaves);
      bottoms[column] = Math.max(bottoms[column], enters, leaves);
    }
  }

  fillDownTo(pen: CanvasRenderingContext2D, floor: number): void {
    this.peaks.forEach((peak, x) => peak < floor && pen.fillRect(x, Math.round(peak), 1, floor - Math.round(peak)));
  }

  /** In the pen's fill style. */
  stroke(pen: CanvasRenderingContext2D): void {
    this.tops.forEach((top, x) => {
      if (top < Infinity) pen.fillRect(x, Math.floor(top), 1, Math.floor(this.bottoms[x]) - Math.floor(top) + 1);
    });
  }
}
