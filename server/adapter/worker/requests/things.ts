// Data breakpoints, the extension's boxes for breakpoints, and raw memory.
import type { DebugProtocol } from '@vscode/debugprotocol';
import * as v from 'valibot';
import { WORD_BYTES } from '../../../../core/heap/address';
import { BOOT_IMAGE } from '../../../../core/machine/roots';
import { compileCondition } from '../../../../core/query/compile';
import { complete } from '../../../../core/query/complete';
import { QueryError } from '../../../../core/query/query-error';
import type { ConditionCheck } from '../../../../protocol/things';
import { address, integer, natural, RequestError } from '../../arguments';
import { occasionNamed } from '../breakpoints/bind';
import { EVENT_PREFIX, nameFor } from '../breakpoints/things/names';
import { queryProblem } from '../breakpoints/trigger';
import type { Debugger } from '../debugger';
import { breakChoices } from '../views/break-choices';
import { placeOfExpression, placeOfVariable } from '../views/watchable';
import { handler, type Handlers } from './handler';

export const MAX_READ_BYTES = 2 ** 22;
const ADDRESS = /^(0x[\da-f]{1,12}|\d{1,15})$/i;

const text = v.optional(v.string());

type DataInfo = DebugProtocol.DataBreakpointInfoResponse['body'];

/** Editors keep these from session to session, and ask again before a launch has been answered. */
function rangeInfo(name: string, bytes: number): DataInfo {
  if (!ADDRESS.test(name)) throw new RequestError(`'${name}' is not an address. Write one such as 0x4020.`);
  const range = `0x${Number(name).toString(16)}+${bytes}`;
  return { dataId: `${EVENT_PREFIX}changed ${range}`, description: `${range} changes`, accessTypes: ['write'] };
}

function variableInfo({ stop }: Debugger, name: string, container?: number, frameId?: number): DataInfo {
  try {
    const { kind, target, description } = container
      ? placeOfVariable(stop, stop.containers.get(container), name)
      : placeOfExpression(stop, name, stop.scriptFrame(frameId));
    return { dataId: nameFor(stop.machine, stop.path, kind, target), description, accessTypes: ['write'] };
  } catch (error) {
    // VS Code asks before it opens any variable's menu, which an error would keep shut.
    return { dataId: null, description: queryProblem(error) };
  }
}

export const THING_REQUESTS: Handlers = {
  dataBreakpointInfo: handler(
    {
      name: v.string(),
      variablesReference: v.optional(integer),
      frameId: v.optional(integer),
      bytes: v.optional(natural, WORD_BYTES),
      asAddress: v.optional(v.boolean(), false),
    },
    (state, { name, variablesReference, frameId, bytes, asAddress }) =>
      asAddress ? rangeInfo(name.trim(), bytes) : variableInfo(state, name, variablesReference, frameId),
  ),

  setDataBreakpoints: handler(
    {
      breakpoints: v.array(
        v.object({
          dataId: v.string(),
          accessType: v.optional(v.literal('write')),
          condition: text,
          hitCondition: text,
        }),
      ),
    },
    (state, { breakpoints }) => {
      const wanted = breakpoints.map(({ dataId: name, condition, hitCondition }) => ({
        name,
        condition,
        hitCondition,
      }));
      return { breakpoints: state.breakpoints.replace('data', wanted) };
    },
  ),

  'tricolor/breakChoices': handler({ block: address, cell: v.optional(address) }, ({ stop }, { block, cell }) => ({
    choices: breakChoices(stop, block, cell),
  })),

  'tricolor/checkCondition': handler({ name: v.string(), text: v.string() }, ({ launched }, args): ConditionCheck => {
    const { machine, script } = launched;
    const { names } = occasionNamed(machine, script.path, args.name);
    const completions = complete(args.text, machine, names);
    try {
      if (args.text.trim()) compileCondition(args.text, machine, names);
      return { completions };
    } catch (error) {
      if (!(error instanceof QueryError)) throw error;
      return { completions, problem: { message: error.message, start: 0, end: args.text.length, ...error.range } };
    }
  }),

  readMemory: handler(
    {
      memoryReference: v.pipe(v.string(), v.regex(ADDRESS, 'expected an address such as 0x4020')),
      offset: v.optional(integer, 0),
      count: v.pipe(natural, v.maxValue(MAX_READ_BYTES, `expected at most ${MAX_READ_BYTES}`)),
    },
    (
      { unfinished, lastStop, mailbox, client },
      { memoryReference, offset, count },
    ): DebugProtocol.ReadMemoryResponse['body'] => {
      const { u8, size } = unfinished.machine.memory;
      const start = Number(memoryReference) + offset;
      if (start < 0) throw new RequestError(`The offset ${offset} leads from ${memoryReference} to below address 0.`);
      if (client.conventions.supportsMemoryEvent)
        lastStop?.atNextStop.set(`${memoryReference} ${offset} ${count}`, () =>
          mailbox.emit('memory', { memoryReference, offset, count }),
        );
      const reply = { address: `0x${start.toString(16)}` };
      if (start < BOOT_IMAGE) return { ...reply, unreadableBytes: Math.min(count, BOOT_IMAGE - start) };
      const bytes = u8.subarray(start, Math.min(start + count, size));
      return { ...reply, data: Buffer.from(bytes).toString('base64'), unreadableBytes: count - bytes.length };
    },
  ),
};
