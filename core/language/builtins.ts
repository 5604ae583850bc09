import type { Program, ValueKind } from './bytecode';

interface Builtin {
  /** Several built-ins may share a name; the arguments choose among them. */
  readonly name: string;
  readonly parameters: readonly ValueKind[];
  readonly result: ValueKind | 'void';
  /**
   * `harness` names are reserved, as in the MMTk Harness. A script's own function shadows an `extension`.
   * An `intrinsic` has no name until an intrinsic declaration binds one.
   */
  readonly origin: 'harness' | 'extension' | 'intrinsic';
}

function from(origin: Builtin['origin']) {
  return (result: Builtin['result'], name: string, ...parameters: ValueKind[]): Builtin => ({
    name,
    parameters,
    result,
    origin,
  });
}
const harness = from('harness');
const extension = from('extension');

const WEAK_BUILTINS = {
  weakRef: harness('weakref', 'weakRef', 'object'),
  softRef: harness('softref', 'softRef', 'object'),
  phantomRef: harness('phantomref', 'phantomRef', 'object'),
  getWeakReferent: harness('object', 'getWeakReferent', 'weakref'),
  getSoftReferent: harness('object', 'getSoftReferent', 'softref'),
  getPhantomReferent: harness('object', 'getPhantomReferent', 'phantomref'),

  ephemeron: extension('ephemeron', 'ephemeron', 'object', 'object'),
  ephemeronKey: extension('object', 'ephemeronKey', 'ephemeron'),
  ephemeronValue: extension('object', 'ephemeronValue', 'ephemeron'),

  weakRefAsObject: extension('object', 'asObject', 'weakref'),
  softRefAsObject: extension('object', 'asObject', 'softref'),
  phantomRefAsObject: extension('object', 'asObject', 'phantomref'),
  ephemeronAsObject: extension('object', 'asObject', 'ephemeron'),
  asWeakRef: extension('weakref', 'asWeakRef', 'object'),
  asSoftRef: extension('softref', 'asSoftRef', 'object'),
  asPhantomRef: extension('phantomref', 'asPhantomRef', 'object'),
  asEphemeron: extension('ephemeron', 'asEphemeron', 'object'),

  weakHandle: extension('weakhandle', 'weakHandle', 'string', 'object'),
  tag: extension('weakhandle', 'tag', 'object'),
  sample: extension('weakhandle', 'sample', 'object'),
  getHandleReferent: extension('object', 'getHandleReferent', 'weakhandle'),
  releaseHandle: extension('void', 'releaseHandle', 'weakhandle'),
  handleCount: extension('int', 'handleCount', 'string'),

  /** A function's name comes before the object; the instruction has its index in `imm`. */
  addFinalizer: extension('void', 'addFinalizer', 'object'),
  awaitFinalizers: extension('void', 'awaitFinalizers'),
} as const satisfies Record<string, Builtin>;

export const BUILTINS = {
  gc: harness('void', 'gc'),
  gcCount: harness('int', 'gcCount'),
  tid: harness('int', 'tid'),
  hash: harness('int', 'hash', 'object'),
  random: harness('int', 'random', 'int', 'int'),
  setSeed: harness('void', 'setSeed', 'int'),
  barrierWait: harness('int', 'barrierWait', 'string', 'int'),
  setOption: harness('void', 'setOption', 'string'),
  heapDump: harness('void', 'heapDump'),
  testMethod: from('intrinsic')('string', 'testMethod', 'int', 'boolean', 'string', 'object'),

  gcEden: extension('void', 'gcEden'),
  gcConcurrent: extension('void', 'gcConcurrent'),
  gcWait: extension('void', 'gcWait'),
  destructorCount: extension('int', 'destructorCount'),
  liveCount: extension('int', 'liveCount'),

  addressOf: extension('int', 'addressOf', 'object'),
  ambiguous: extension('word', 'ambiguous', 'int'),
  interiorOf: extension('interior', 'interiorOf', 'object', 'int'),
  loadInt: extension('int', 'loadInt', 'interior'),
  storeInt: extension('void', 'storeInt', 'interior', 'int'),

  cas: extension('boolean', 'cas', 'object', 'int', 'object', 'object'),
  arrayCopy: extension('void', 'arrayCopy', 'object', 'int', 'object', 'int', 'int'),
  rawLoad: extension('object', 'rawLoad', 'object', 'int'),
  rawStore: extension('void', 'rawStore', 'object', 'int', 'object'),
  pin: extension('boolean', 'pin', 'object'),
  unpin: extension('void', 'unpin', 'object'),
  failEvacuation: extension('void', 'failEvacuation'),

  track: extension('tracker', 'track', 'object'),
  assertLive: extension('void', 'assertLive', 'tracker'),
  assertDead: extension('void', 'assertDead', 'tracker'),
  assertMoved: extension('void', 'assertMoved', 'tracker'),
  hasMoved: extension('boolean', 'hasMoved', 'tracker'),
  isLive: extension('boolean', 'isLive', 'object'),
  isLiveTracked: extension('boolean', 'isLive', 'tracker'),
  isLiveAddress: extension('boolean', 'isLive', 'int'),
  sweep: extension('void', 'sweep', 'object'),
  sweepTracked: extension('void', 'sweep', 'tracker'),
  sweepAll: extension('void', 'sweep'),

  ...WEAK_BUILTINS,
} as const satisfies Record<string, Builtin>;

export type BuiltinId = keyof typeof BUILTINS;
export type WeakBuiltinId = keyof typeof WEAK_BUILTINS;

/** Each of these makes a reference object. */
export const ALLOCATING_BUILTINS: readonly BuiltinId[] = ['weakRef', 'softRef', 'phantomRef', 'ephemeron'];

export function isWeakBuiltin(id: BuiltinId): id is WeakBuiltinId {
  return id in WEAK_BUILTINS;
}

export function callsAny({ code }: Program, ...ids: BuiltinId[]): boolean {
  return code.some(({ builtin }) => ids.includes(builtin!));
}
