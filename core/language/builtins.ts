import type { ValueKind } from './bytecode';

export interface Builtin {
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

export const BUILTINS = {
  gc: harness('void', 'gc'),
  gcCount: harness('int', 'gcCount'),
  tid: harness('int', 'tid'),
  hash: harness('int', 'hash', 'object'),
  random: harness('int', 'random', 'int', 'int'),
  setSeed: harness('void', 'setSeed', 'int'),
  barrierWait: harness('int', 'barrierWait', 'string', 'int'),
  weakRef: harness('weakref', 'weakRef', 'object'),
  softRef: harness('softref', 'softRef', 'object'),
  phantomRef: harness('phantomref', 'phantomRef', 'object'),
  getWeakReferent: harness('object', 'getWeakReferent', 'weakref'),
  getSoftReferent: harness('object', 'getSoftReferent', 'softref'),
  getPhantomReferent: harness('object', 'getPhantomReferent', 'phantomref'),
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
} as const satisfies Record<string, Builtin>;

export type BuiltinId = keyof typeof BUILTINS;
