export interface Scale {
  /** From 0 to 1. */
  at(value: number): number;
  readonly ticks: readonly number[];
}

/** From 0, with round ticks. With `base` 1024 they are round numbers of bytes. */
export function linearScale(most: number, tickCount: number, base = 1000): Scale {
  const rough = (most || 1) / tickCount;
  const unit = base ** Math.max(0, Math.floor(Math.log(rough) / Math.log(base)));
  const power = unit * 10 ** Math.floor(Math.log10(rough / unit));
  const step = [1, 2, 5, 10].map((factor) => factor * power).find((each) => each >= rough)!;
  const steps = Math.max(1, Math.ceil(most / step - 1e-9));
  return {
    at: (value) => value / (steps * step),
    ticks: Array.from({ length: steps + 1 }, (_, index) => index * step),
  };
}

/** Between powers of ten, with a tick at each or at as many as fit. */
export function logScale(least: number, most: number, tickCount: number): Scale {
  const low = Math.floor(Math.log10(Math.max(1, least)));
  const high = Math.max(low + 1, Math.ceil(Math.log10(most)));
  const stride = Math.ceil((high - low) / tickCount);
  const powers = Array.from({ length: Math.floor((high - low) / stride) + 1 }, (_, index) => low + index * stride);
  return { at: (value) => (Math.log10(value) - low) / (high - low), ticks: powers.map((power) => 10 ** power) };
}

/** Logarithmic, with a tick at each of the values. They must be in order. */
export function scaleThrough(values: readonly number[]): Scale {
  const [low, high] = [Math.log(values[0]), Math.log(values.at(-1)!)];
  return { at: (value) => 0.04 + (0.92 * (Math.log(value) - low)) / (high - low || 1), ticks: values };
}

export function percent(fraction: number): string {
  return `${100 * fraction}%`;
}

/** The index of the least distance. */
export function nearest<Item>(items: readonly Item[], distance: (item: Item) => number): number {
  return items.reduce((best, item, index) => (distance(item) < distance(items[best]) ? index : best), 0);
}
