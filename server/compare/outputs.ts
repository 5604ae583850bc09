import type { Printed } from './job';

interface Printer {
  readonly seed?: number;
  readonly printed?: Printed;
}

/** For each run that printed something else than most of those with its seed, the first difference. */
export function oddOutputs<Run extends Printer>(runs: readonly Run[], nameOf: (run: Run) => string): Map<Run, string> {
  const finished = runs.filter(({ printed }) => printed !== undefined);
  const odd = new Map<Run, string>();
  for (const seed of new Set(finished.map((run) => run.seed))) {
    const peers = finished.filter((run) => run.seed === seed);
    const votes = ({ printed }: Run): number => peers.filter((peer) => peer.printed!.hash === printed!.hash).length;
    const usual = peers.reduce((best, run) => (votes(run) > votes(best) ? run : best));
    for (const run of peers) {
      if (run.printed!.hash !== usual.printed!.hash)
        odd.set(run, difference(run.printed!, usual.printed!, nameOf(usual)));
    }
  }
  return odd;
}

function difference({ lines }: Printed, { lines: usual }: Printed, other: string): string {
  const shown = (line: string | undefined): string => (line === undefined ? 'nothing' : JSON.stringify(line));
  const index = (lines.length > usual.length ? lines : usual).findIndex((_, at) => lines[at] !== usual[at]);
  if (index < 0) return `it starts as that of ${other} does, and parts from it later`;
  return `as line ${index + 1} it prints ${shown(lines[index])}, where ${other} prints ${shown(usual[index])}`;
}
