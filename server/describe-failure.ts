import { hex } from '../core/heap/address';
import { formatDiagnostic } from '../core/language/format-diagnostic';
import type { Failure, Violation } from '../core/machine/failure';
import { framesOf } from '../core/machine/frames';
import type { Machine } from '../core/machine/machine';
import type { Blame } from '../core/verify/cause/find-cause';
import { traceLines } from './own/describe-trace';
import { lacksWeakPhase, WEAK_PHASE_HINT } from './own/weak-phase-hint';

const MAX_CALLERS = 8;

/** One message: what went wrong, the line with a caret, and the calls that led there. */
export function describeFailure(
  machine: Machine,
  { message, span, thread: id, violation, trace = [] }: Failure,
  path: string,
  text: string,
): string {
  const lines = [
    span ? formatDiagnostic(path, text, { severity: 'error', message, span }) : `${path}: error: ${message}`,
    ...traceLines(trace),
  ];
  const thread = machine.thread(id);
  if (thread?.kind === 'script') {
    const callers = framesOf(machine.program, thread).slice(1);
    for (const { fn, pc } of callers.slice(0, MAX_CALLERS)) {
      const { line, column } = machine.program.code[pc].span;
      lines.push(`  called from ${fn.name}() at ${path}:${line}:${column}`);
    }
    if (callers.length > MAX_CALLERS) lines.push(`  and ${callers.length - MAX_CALLERS} more calls`);
  }
  if (violation) lines.push(...violationFacts(violation).map((fact) => `  ${fact}`));
  else if (id !== 0) lines.push(`  on ${id < 0 ? `the ${machine.threadName(id)} thread` : machine.threadName(id)}`);
  if (lacksWeakPhase(machine.collector, machine)) lines.push(`  hint: ${WEAK_PHASE_HINT}`);
  return lines.join('\n');
}

/** A line each for the invariant's name, the objects and the threads. */
export function violationFacts({ invariant, objects, threads }: Violation): string[] {
  const objectNames = objects.map(({ id, address }) => `${id === undefined ? '' : `#${id} at `}${hex(address)}`);
  const threadNames = threads.map(({ name, protocol }) => (protocol ? `${name} (in ${protocol})` : name));
  return [
    `invariant: ${invariant}`,
    ...(objects.length > 0 ? [`objects: ${objectNames.join(', ')}`] : []),
    `threads: ${threadNames.join(', ')}`,
  ];
}

export function describeCause(blame: Blame | undefined): string {
  if (blame === undefined) return 'No earlier step fits what the check found.';
  return blame.isViolation ? `${blame.sentence} That same step came upon the violation.` : blame.sentence;
}
