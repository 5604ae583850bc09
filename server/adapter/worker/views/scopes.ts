import type { DebugProtocol } from '@vscode/debugprotocol';
import { formatBytes, NULL } from '../../../../core/heap/address';
import type { Frame } from '../../../../core/machine/frames';
import { describeRoot, readGlobal, type Root } from '../../../../core/machine/roots';
import { CELL_FIELDS, fieldNames } from '../../../../core/query/event-fields';
import { contains, slotsByNearness, startsBefore } from '../../../../core/query/names';
import { fromScript, reference, word } from '../../../../core/query/values';
import type { Container, Stop } from '../stop';
import { plainText, showVariable } from './values';

/** A collector's frame has no Frame, and so no locals. */
export function scopesOf(stop: Stop, frame: Frame | undefined): DebugProtocol.Scope[] {
  const scope = (name: string, container: Container): DebugProtocol.Scope => ({
    name,
    variablesReference: stop.containers.add(container),
    indexedVariables: container.indexed?.count,
    expensive: false,
  });
  const { roots } = stop;
  return [
    ...(frame ? [{ ...scope('Locals', { named: () => locals(stop, frame) }), presentationHint: 'locals' }] : []),
    ...(stop.machine.program.globals.length > 0
      ? [scope('Globals', { owner: 'globals', named: () => globals(stop) })]
      : []),
    scope('Collector', { named: () => collectorState(stop) }),
    scope('Roots', { indexed: { count: roots.length, at: (index) => showRoot(stop, roots[index]) } }),
  ];
}

/** A variable whose block has ended is still a root, so it is still shown. */
function locals(stop: Stop, frame: Frame): DebugProtocol.Variable[] {
  const { program } = stop.machine;
  const { variables } = frame.fn;
  const place = program.code[frame.pc].span;
  const furthestFirst = slotsByNearness(frame.fn, place).reverse();
  const nearest = new Map(furthestFirst.map((slot) => [variables[slot].name, slot]));
  const globalNames = new Set(program.globals.map(({ name }) => name));
  return variables.flatMap(({ name, span, scope }, slot) => {
    const value = frame.read(slot);
    if (startsBefore(place, span) && value.bits === 0) return [];
    const isHidden = nearest.get(name) !== slot || (!contains(scope, place) && globalNames.has(name));
    const label = isHidden ? `${name} (line ${span.line})` : name;
    return showVariable(stop, label, fromScript(stop.machine, value), isHidden ? undefined : name);
  });
}

function globals(stop: Stop): DebugProtocol.Variable[] {
  const { program, memory } = stop.machine;
  return program.globals.map(({ name }, index) =>
    showVariable(stop, name, fromScript(stop.machine, readGlobal(program, memory, index)), name),
  );
}

function collectorState(stop: Stop): DebugProtocol.Variable[] {
  const { machine, subject, fields } = stop;
  const { definition, scheduler, host, counts } = machine;
  const fact = (name: string, value: string, note?: string): DebugProtocol.Variable => ({
    name,
    value,
    // Editors show the type as the name's tooltip.
    type: note,
    variablesReference: 0,
  });
  const hasSubject = subject.cell !== undefined;
  const shown = fields.filter(
    (name) => hasSubject || !CELL_FIELDS.includes(name) || (name === 'block' && subject.block),
  );
  const ofStop = [...fieldNames(machine, shown)].map(([name, { read }]) => {
    const value = read(subject);
    if (typeof value === 'object' && value.kind !== 'word') return showVariable(stop, name, value);
    return fact(name, plainText(machine, value) || 'none');
  });
  const variables = [
    fact('collector', definition.name, definition.description),
    ...ofStop,
    fact('world', scheduler.isWorldStopped ? 'stopped' : scheduler.isWorldStopping ? 'stopping' : 'running'),
    fact('heap', `${formatBytes(host.heapBytes - host.budget.freeBytes)} of ${formatBytes(host.heapBytes)}`),
    fact('allocations', `${counts.allocations}`),
    ...stop.inspector.view.facts().map(({ name, value, note }) => fact(name, value, note)),
  ];
  return variables.filter(({ name }, index) => variables.findIndex((other) => other.name === name) === index);
}

function showRoot(stop: Stop, root: Root): DebugProtocol.Variable {
  const name = describeRoot(stop.machine.program, root);
  if (root.object === NULL) return showVariable(stop, `${name} (ambiguous)`, word(root.word));
  return showVariable(stop, name, root.word === root.object ? reference(root.object) : word(root.word));
}
