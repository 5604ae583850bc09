// What the language server adds to LSP.

export const COLLECTORS_REQUEST = 'tricolor/collectors';

/** The answer to COLLECTORS_REQUEST, whose one parameter is the `uri` of a script. */
export interface CollectorChoice {
  readonly collectors: readonly { readonly name: string; readonly description: string }[];
  /** The one that the script runs on when nothing overrides it. Absent unless the script is open. */
  readonly own?: string;
}
