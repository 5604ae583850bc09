import { type Address, NULL } from '../heap/address';
import type { Identities } from '../heap/identities';
import type { Memory } from '../heap/memory';
import type { Events } from './events';
import type { Machine } from './machine';
import type { Step } from './steps';

/** How a collector moves an object, so that its identity goes with it and the verifier can check the claim. */
export class Moves {
  private readonly memory: Memory;
  private readonly events: Events;
  private readonly identities: Identities | undefined;

  constructor(private readonly machine: Machine) {
    this.memory = machine.memory;
    this.events = machine.events;
    this.identities = machine.identities;
  }

  /** Copies the bytes. The copy is nobody's until it is published, and may be thrown away. */
  copy(from: Address, to: Address, bytes: number): void {
    if (this.identities !== undefined) {
      this.machine.verifier?.claims.copying(to, to + bytes);
      this.machine.moveLog?.aboutToCopy(from);
    }
    this.machine.meter?.copied(bytes);
    this.memory.copy(to, from, bytes);
  }

  /** For a store that overwrites part of the original before it is published: views read the copy from now on. */
  handOver(from: Address, to: Address): void {
    if (this.identities !== undefined) this.transfer(this.identities, from, to);
  }

  /** The copy is the object from now on. Call it right after the store that lets other threads know, with no step between. */
  publish(from: Address, to: Address, step: Step): void {
    if (this.identities !== undefined) {
      const isHandedOver = this.identities.current(from) === to;
      const id = isHandedOver ? this.identities.idAt(to) : this.transfer(this.identities, from, to);
      this.machine.moveLog?.addForwarded(id, from, to);
    }
    if (this.events.watched.forward) this.events.emit({ kind: 'forward', cell: to, from, step });
  }

  /** The running thread set out to forward the object, and another got there first. `copy` is what it had made. */
  lostRace(object: Address, step: Step, copy: Address = NULL): void {
    this.machine.moveLog?.add('lost', this.identities!.idAt(object), object, copy);
    if (this.events.watched['lost-race']) this.events.emit({ kind: 'lost-race', cell: object, step });
  }

  /** The running thread has to wait while another forwards the object. Call it once for each wait. */
  spins(object: Address): void {
    this.machine.moveLog?.add('spun', this.identities!.idAt(object), object);
  }

  /**
   * For sliding compaction: moves the object, perhaps over itself, and leaves no stale copy. The dead must have been
   * freed first. It raises no event, since references and objects disagree until the last has slid.
   */
  slide(from: Address, to: Address, bytes: number): void {
    this.machine.verifier?.compacting();
    if (from !== to) this.machine.meter?.copied(bytes);
    this.memory.copy(to, from, bytes);
    if (this.identities === undefined || from === to) return;
    this.transfer(this.identities, from, to);
    this.machine.moveLog?.add('slid', this.identities.idAt(to), from, to);
    this.identities.forget(from);
  }

  /** Gives the object's id. */
  private transfer(identities: Identities, from: Address, to: Address): number {
    const { verifier, trackers, allocation } = this.machine;
    const id = identities.idAt(from);
    verifier?.claims.moving(from, to);
    identities.forward(from, to);
    trackers.moved(id, to);
    const site = identities.siteAt(to);
    allocation.sites!.countMove(site, allocation.bytesAllocated(site, to));
    return id;
  }
}
