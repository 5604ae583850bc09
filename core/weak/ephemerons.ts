import type { Tracer } from '../collectors/collector';
import { type Address, NULL, WORD_BYTES } from '../heap/address';
import type { IntList } from '../heap/int-list';
import type { Store } from '../heap/store';
import type { Machine } from '../machine/machine';
import { protocol, type Steps } from '../machine/steps';
import type { Ledger } from './ledger';
import { Reason } from './reasons';

const PROCESS = protocol('process ephemerons', undefined, {
  keep: ['store', 'for each live ephemeron whose key is alive, keep the value alive'],
  trace: ['local', 'if that kept anything new, let the collector trace from it, and go round again'],
  clear: ['store', 'once nothing more can come back to life, store null in the key and value of the rest'],
});

export const KEY = 0;
export const VALUE = 1;
/** A chain may take a round for each link. After this many, one round follows the values itself. */
const PLAIN_ROUNDS = 4;

/** Pairs that keep their value alive for as long as something else keeps both the pair and its key. */
export class Ephemerons {
  /** Those that still have a key; during processing, only those that have been settled. */
  private readonly active: IntList;
  private readonly pending: IntList;
  private readonly state: { rounds: number };

  constructor(
    private readonly machine: Machine,
    store: Store,
    private readonly ledger: Ledger,
  ) {
    this.active = store.list();
    this.pending = store.list();
    this.state = store.record({ rounds: 0 });
  }

  get size(): number {
    return this.active.length;
  }

  get isEmpty(): boolean {
    return this.active.length + this.pending.length === 0;
  }

  /** During processing, some may come twice. */
  members(): Address[] {
    return [...this.active.view(), ...this.pending.view()];
  }

  register(ephemeron: Address): void {
    this.active.push(ephemeron);
  }

  begin(): void {
    this.ledger.enter('ephemerons', this.size);
    this.pending.load(this.active.view());
    this.active.length = this.state.rounds = 0;
  }

  /** One round. True if it kept anything new alive, which the collector must trace before the next. */
  *propagate(tracer: Tracer, ifKept: Reason): Steps<boolean> {
    const { memory, objects } = this.machine;
    const follows = ++this.state.rounds > PLAIN_ROUNDS;
    const queue = Array.from(this.pending.view());
    /** By the dead object that each is waiting for: itself, or its key. */
    const waiting = new Map<Address, Address[]>();
    let progressed = false;
    for (const address of queue) {
      const isAlive = tracer.isAlive(address);
      const ephemeron = isAlive ? yield* tracer.keepAlive(address) : address;
      const key = this.load(ephemeron, KEY);
      if (!isAlive || !tracer.isAlive(key)) {
        const awaited = isAlive ? key : ephemeron;
        if (!waiting.has(awaited)) waiting.set(awaited, []);
        waiting.get(awaited)!.push(ephemeron);
        this.ledger.record('ephemerons', ephemeron, key, isAlive ? Reason.KeyNotYetAlive : Reason.HolderMayReturn);
        continue;
      }
      const currentKey = yield* tracer.keepAlive(key);
      memory.storeReference(objects.referenceSlot(ephemeron, KEY), currentKey);
      this.active.push(ephemeron);
      this.ledger.record('ephemerons', ephemeron, currentKey, ifKept);

      const value = this.load(ephemeron, VALUE);
      if (value === NULL) continue;
      progressed ||= !tracer.isAlive(value);
      if (follows) yield* this.follow(value, tracer, waiting, queue);
      memory.storeReference(objects.referenceSlot(ephemeron, VALUE), yield* tracer.keepAlive(value));
    }
    this.pending.load(Int32Array.from([...waiting.values()].flat()));
    return progressed;
  }

  /** For when nothing more can come back to life. */
  *clearPending(tracer: Tracer): Steps {
    const { memory, objects, events, verifier } = this.machine;
    for (const address of this.pending.view()) {
      if (!tracer.isAlive(address)) {
        this.ledger.record('ephemerons', address, this.load(address, KEY), Reason.HolderDead);
        continue;
      }
      const ephemeron = yield* tracer.keepAlive(address);
      const key = this.load(ephemeron, KEY);
      this.ledger.record('ephemerons', ephemeron, key, Reason.KeyDead);
      events.emit({ kind: 'weak-clear', cell: key, from: ephemeron, step: PROCESS.clear });
      verifier?.weak.clearing(ephemeron, key);
      for (const index of [KEY, VALUE]) memory.storeReference(objects.referenceSlot(ephemeron, index), NULL);
    }
    this.pending.length = 0;
  }

  updateAddresses(current: (object: Address) => Address): void {
    const ephemerons = this.active.view();
    ephemerons.forEach((ephemeron, index) => (ephemerons[index] = current(ephemeron)));
  }

  private load(ephemeron: Address, index: number): Address {
    return this.machine.memory.loadReference(this.machine.objects.referenceSlot(ephemeron, index));
  }

  /** Keeps alive all that the value leads to, and queues again the ephemerons that were waiting for any of it. */
  private *follow(value: Address, tracer: Tracer, waiting: Map<Address, Address[]>, queue: Address[]): Steps {
    const { memory, objects, clock } = this.machine;
    for (const stack = [value]; stack.length > 0;) {
      const address = stack.pop()!;
      if (address === NULL || tracer.isAlive(address)) continue;
      const object = yield* tracer.keepAlive(address);
      for (const ephemeron of waiting.get(address) ?? []) queue.push(ephemeron);
      waiting.delete(address);
      const end = objects.tracedEnd(object);
      for (let slot = objects.referenceSlot(object, 0); slot < end; slot += WORD_BYTES) {
        stack.push(memory.loadReference(slot));
      }
      clock.tick(1);
    }
  }
}
