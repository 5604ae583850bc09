// Numbers in words, alike in the panels, the editor and the terminal.
export function formatCount(count: number): string {
  // A map formats thousands at a time, and `toLocaleString` takes 30 ms to start.
  return Number.isSafeInteger(count) ? `${count}`.replace(/\B(?=(\d{3})+$)/g, ',') : count.toLocaleString('en-US');
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : nouns}`;
}

export function formatBytes(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  const [unit, size] = bytes < 1024 ** 2 ? ['KB', 1024] : ['MB', 1024 ** 2];
  return `${Number((bytes / size).toFixed(1))} ${unit}`;
}
