import type { Strings } from './dump';

export function listOf(strings: Strings): string[] {
  return Array.from({ length: strings.length }, (_, index) => strings.at(index)!);
}

/** One table after another. */
export function joinStrings(...parts: readonly Strings[]): Strings {
  return {
    length: parts.reduce((sum, { length }) => sum + length, 0),
    at(index) {
      for (const part of parts) {
        if (index < part.length) return part.at(index);
        index -= part.length;
      }
      return undefined;
    },
  };
}

/** Gives each different text the next index. */
export class Names {
  readonly list: string[] = [];
  private readonly indexes = new Map<string, number>();

  indexOf(name: string): number {
    let index = this.indexes.get(name);
    if (index === undefined) this.indexes.set(name, (index = this.list.push(name) - 1));
    return index;
  }
}
