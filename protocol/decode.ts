// What `tricolor decode --json` prints. Decoding needs no run.
import type { DecodedWord, Upstream } from './heap';

/** With `--list`. */
export type LayoutList = readonly {
  readonly name: string;
  readonly description: string;
  readonly upstream: Upstream;
}[];

/** With `--as LAYOUT`, for the words in the arguments or, with none, in standard input. */
export interface Decoded {
  readonly layout: string;
  /** `label` is what the text called the word: a register, or the address that it was read from. */
  readonly words: readonly (DecodedWord & { readonly label?: string })[];
}
