import type { DebugProtocol } from '@vscode/debugprotocol';
import * as v from 'valibot';
import { digest } from '../../../../core/machine/digest';
import type { ObjectInfo } from '../../../../core/inspect/object-info';
import type { Frame } from '../../../../core/machine/frames';
import { complete } from '../../../../core/query/complete';
import { objectOf } from '../../../../core/query/objects';
import { QueryError } from '../../../../core/query/query-error';
import { word } from '../../../../core/query/values';
import type { OwnFrame } from '../../../own/call-stacks';
import { integer, natural, RequestError } from '../../arguments';
import { afterTracing, type Deferred } from '../backlog';
import { toClock } from '../journeys';
import { compileExpression } from '../own/expressions';
import { showOwnValue } from '../own/variables';
import type { Stop } from '../stop';
import { IDENTITY, storyText } from '../views/story';
import { type Target, targetOf } from '../views/targets';
import { showVariable } from '../views/values';
import { explainTarget } from '../views/why';
import { handler, type Handlers } from './handler';
import { announceResumption } from './stepping';
import { goToCause } from './violation';

const HELP = `EXPR        a value: list.next.value, o.int[0], #42, 0x4020, n * 2 + 1, a != null && a.value > 3
why EXPR    the collector's verdict on a cell, the tests behind it, and the path from a root
story EXPR  all that happens to an object, live or long dead, and what killed it
digest      a hash of the machine's whole state
goto CLOCK  goes to a clock value, forwards or backwards; 'clock' is the present one
goto cause  at a broken invariant, goes back to the step that caused it
help        this text
Operators have C's precedence, unlike a script's. No expression runs a barrier or changes the run.`;

const COMMANDS = ['why', 'story', 'digest', 'goto', 'goto cause', 'help'];

type Result = DebugProtocol.EvaluateResponse['body'];

/** An int is taken as an address. */
export function findTarget(stop: Stop, text: string, frame: Frame): Target {
  const value = stop.evaluate(text, frame);
  const isAddress = typeof value === 'number' && value > 0 && value === value >>> 0;
  const target = targetOf(stop, isAddress ? word(value) : value);
  if (target !== undefined) return target;
  const what = typeof value === 'object' ? 'null' : JSON.stringify(value);
  throw new RequestError(`${text.trim()} leads to no cell: it is ${what}.`);
}

/** An object's number. `#42` may have been freed, or be yet to come. */
export function identify(stop: Stop, text: string, frame: Frame): number {
  if (IDENTITY.test(text.trim())) return Number(text.trim().slice(1));
  const { object, freedId } = findTarget(stop, text, frame);
  const id = freedId ?? object?.id;
  if (id !== undefined) return id;
  throw new RequestError(`There is no object at ${text.trim()}. One that has been freed goes by its #id.`);
}

function runCommand(
  stop: Stop,
  text: string,
  frame: Frame,
  own: OwnFrame | undefined,
): Result | Deferred<Result> | undefined {
  if (text === 'digest') return { result: digest(stop.machine), variablesReference: 0 };
  if (text === 'why') throw new RequestError('Say which cell: why list.next, why #42 or why 0x4020.');
  const subject = /^why\b\s*([\w#(].*)$/s.exec(text)?.[1];
  const asked =
    subject && own && !subject.startsWith('#') ? `${compileExpression(stop.machine, subject)(own)}` : subject;
  if (!asked) return undefined;
  const target = findTarget(stop, asked, frame);
  const answer = (): Result => ({ result: explainTarget(stop, target), variablesReference: 0 });
  return target.cell ? afterTracing(stop.inspector.prepareLiveness(target.cell.address), answer) : answer();
}

/** `before` is the console's text up to the cursor. */
function completionsIn(stop: Stop, before: string, frame: Frame): DebugProtocol.CompletionItem[] {
  const objectAt = (expression: string): ObjectInfo | undefined => {
    try {
      const value = stop.evaluate(expression, frame);
      return typeof value === 'object' ? objectOf(stop.machine, value) : undefined;
    } catch (error) {
      if (error instanceof QueryError) return undefined;
      throw error;
    }
  };
  const expression = before.replace(/^\s*(why|story)\s+/, '');
  const { start, items } = complete(expression, stop.machine, stop.namesIn(frame), objectAt);
  const commands = COMMANDS.filter((command) => command.startsWith(before.trimStart()));
  const length = expression.length - start;
  return [
    ...items.map(({ text, kind, detail }) => ({ label: text, type: kind, detail, length })),
    ...commands.map((label) => ({ label, type: 'keyword' as const, detail: 'command', length })),
  ];
}

export const EVALUATE_REQUESTS: Handlers = {
  // Editors ask at each keystroke, and would show an error for each while the script runs.
  completions: handler(
    { text: v.string(), column: natural, line: v.optional(natural), frameId: v.optional(integer) },
    ({ execution, client }, { text, column, line, frameId }) => {
      const stop = execution?.stop;
      if (stop === undefined) return { targets: [] };
      const typed = text.split(/\r?\n/)[line === undefined ? 0 : client.readLine(line) - 1] ?? '';
      const before = typed.slice(0, Math.max(0, client.readColumn(column) - 1));
      return { targets: completionsIn(stop, before, stop.scriptFrame(frameId)) };
    },
  ),

  evaluate: handler(
    { expression: v.string(), frameId: v.optional(integer), context: v.optional(v.string()) },
    (state, { expression, frameId, context }): Result | Deferred<Result> => {
      const text = expression.trim();
      // A hover's text comes from the script, where `digest` can only be a variable.
      const takesCommands = context !== 'hover';
      if (takesCommands && text === 'help') return { result: HELP, variablesReference: 0 };
      const { stop } = state;
      const clock = context === 'repl' ? /^goto\s+(\d{1,15}|\d{1,3}(?:,\d{3}){1,4})$/.exec(text)?.[1] : undefined;
      if (clock !== undefined) {
        announceResumption(state);
        state.launched.resume(undefined, toClock(Number(clock.replaceAll(',', ''))));
        return { result: `Going to clock ${clock}.`, variablesReference: 0 };
      }
      const frame = stop.scriptFrame(frameId);
      if (context === 'repl' && /^goto\s+cause$/.test(text))
        return { result: goToCause(state).sentence, variablesReference: 0 };
      if (context === 'repl' && /^goto\s+-?\w/.test(text))
        throw new RequestError('Say where to: goto 1200, with a whole clock value, or goto cause.');
      // It may take a long replay, which a watch would start at every stop.
      if (context === 'repl' && text === 'story') throw new RequestError('Say which object: story list or story #42.');
      const subject = context === 'repl' ? /^story\b\s*([\w#(].*)$/s.exec(text)?.[1] : undefined;
      if (subject) return { result: storyText(state, identify(stop, subject, frame)), variablesReference: 0 };
      const own = frameId === undefined || text.startsWith('#') ? undefined : stop.frames.get(frameId).own;
      const answer = takesCommands ? runCommand(stop, text, frame, own) : undefined;
      if (answer !== undefined) return answer;
      const shown = own
        ? showOwnValue(stop, text, compileExpression(stop.machine, text)(own), text)
        : showVariable(stop, text, stop.evaluate(text, frame), text);
      const { value: result, type, variablesReference, indexedVariables, memoryReference } = shown;
      const menu = { __vscodeVariableMenuContext: shown.__vscodeVariableMenuContext };
      return { result, type, variablesReference, indexedVariables, memoryReference, ...menu };
    },
  ),
};
