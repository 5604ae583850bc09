// Cuts a failing script down to a few lines. A cut can make the script itself wrong, so two collectors of ours, which
// differ in every way that a script can notice, must pass whatever is kept.
import { COLLECTORS } from '../collectors/registry';
import { COLLECTOR } from '../options/table';
import { MAX_LIVE_BYTES, promisedHeap } from './programs/settings';
import { attempt, type Attempt, compareOutput, type Finding, type Subject, type Trial, withinTicks } from './trial';

const REFERENCES = ['semispace', 'jsc'];
const REFERENCE_TICKS = 5_000_000;
const MAX_ATTEMPTS = 2500;

export interface Failed extends Attempt {
  readonly text: string;
  readonly finding: Finding;
}

/** The script must carry its options as lines, of which `heap` and `verify` are kept. It yields before each attempt. */
export function* shrink(original: Failed, subject: Subject): Generator<void, Failed> {
  let best = original;
  let attempts = 0;
  const isThorough = original.finding.kind === 'collector' && original.finding.failure === undefined;
  const isOverLimit = withinTicks(2 * original.machine.clock.now + 100_000);
  const tried = new Set<string>();

  function* tryWithout(start: number, end: number): Generator<void, boolean> {
    const kept = linesOf(best).filter(
      (line, index) => index < start || index >= end || /^option (heap|verify) /.test(line),
    );
    const text = `${withoutUnused(kept).join('\n')}\n`;
    if (text.length >= best.text.length || tried.has(text) || attempts++ >= MAX_ATTEMPTS) return false;
    tried.add(text);
    yield;
    const failed = failsAlike({ text, isThorough, isOverLimit }, subject, original.finding);
    if (failed) best = failed;
    return failed !== undefined;
  }

  for (let before = Infinity; best.text.length < before;) {
    before = best.text.length;
    // From the end, so that a use goes before its declaration.
    for (let size = 2 ** Math.floor(Math.log2(linesOf(best).length / 2)); size >= 1; size /= 2) {
      for (let end = linesOf(best).length; end > 0; end = Math.min(end - size, linesOf(best).length)) {
        const start = Math.max(0, end - size);
        const lines = linesOf(best);
        if (size === 1) yield* tryWithout(start, endOfBlock(lines, start));
        else if (isBalanced(lines.slice(start, end))) yield* tryWithout(start, end);
      }
    }
  }
  return best;
}

function failsAlike(trial: Trial, subject: Subject, wanted: Finding): Failed | undefined {
  const tested = attempt(trial, subject);
  const isAboutOutput = wanted.kind === 'output';
  if (tested === undefined || signatureOf(tested.finding) !== signatureOf(isAboutOutput ? undefined : wanted))
    return undefined;
  let expected: readonly string[] | undefined;
  for (const name of REFERENCES) {
    const reference = onReference(trial.text, name, isAboutOutput ? expected : undefined);
    if (reference === undefined || reference.finding !== undefined) return undefined;
    expected = reference.output;
  }
  const finding = tested.finding ?? compareOutput(tested.output, expected);
  return finding && { ...tested, text: trial.text, finding };
}

function onReference(text: string, name: string, expected: readonly string[] | undefined): Attempt | undefined {
  const definition = COLLECTORS.find((each) => each.name === name)!;
  const options = { heap: promisedHeap(definition, MAX_LIVE_BYTES), verify: false };
  const trial = {
    text: text.replace(/^option .*/gm, ''),
    options,
    expected,
    isOverLimit: withinTicks(REFERENCE_TICKS),
  };
  return attempt(trial, { definition, flags: new Map([[COLLECTOR.name, name]]) });
}

/** What a cut must leave as it was. */
function signatureOf(finding: Finding | undefined): string | undefined {
  if (finding?.kind === 'out-of-memory') return finding.kind;
  return finding?.failure?.violation?.invariant ?? finding?.message.replace(/0x[\da-f]+|\d+/g, '');
}

function linesOf({ text }: Failed): string[] {
  return text.trimEnd().split('\n');
}

function depthChange(line: string): number {
  return line.split('{').length - line.split('}').length;
}

function isBalanced(lines: readonly string[]): boolean {
  let depth = 0;
  return lines.every((line) => (depth += depthChange(line)) >= 0) && depth === 0;
}

/** After the line or, if it opens a block, after that block. A line that only closes one cannot go. */
function endOfBlock(lines: readonly string[], start: number): number {
  let [depth, end] = [depthChange(lines[start]), start + 1];
  while (depth > 0) depth += depthChange(lines[end++]);
  return depth < 0 ? start : end;
}

/** Drops comments, and the functions, types and globals that nothing else names. */
function withoutUnused(lines: readonly string[]): readonly string[] {
  const kept = lines.filter((line) => !/^\s*(\/\/|$)/.test(line));
  for (let start = 0; start < kept.length; start++) {
    const name = /^(?!option )(?:\w+ )+(\w+)/.exec(kept[start])?.[1];
    if (name === undefined || name === 'main') continue;
    const rest = kept.toSpliced(start, endOfBlock(kept, start) - start);
    if (!new RegExp(`\\b${name}\\b`).test(rest.join('\n'))) return withoutUnused(rest);
  }
  return kept;
}
