// A collector of the user's own.

/** Whether the value of the option `collector` is a path, and not the name of one of ours. */
export function namesFile(collector: unknown): collector is string {
  return typeof collector === 'string' && /[\\/]|\.[cm]?[jt]s\s*$/i.test(collector);
}

/** What `tricolor new --json` prints. The paths are absolute. */
export interface Scaffold {
  readonly collector: string;
  readonly script: string;
}
