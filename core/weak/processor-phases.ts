import type { OopStorage } from './oop-storage';
import type { TablePhase } from './phases';
import type { SerialTable } from './serial-tables';

export type Tables = {
  readonly jvmti: SerialTable;
  readonly jfr: SerialTable;
  readonly jni: OopStorage;
  readonly vm: OopStorage;
};

const DESCRIPTIONS: Readonly<Record<TablePhase, string>> = {
  jvmti: 'JVMTI weak processing',
  jfr: 'JFR weak processing',
  jni: 'JNI weak processing',
  vm: 'VM weak processing',
};
const SERIAL_PHASE_START = 0;

/** HotSpot's WeakProcessorPhases: the serial phases that are configured in, then the OopStorage phases. */
export class WeakProcessorPhases {
  readonly all: readonly TablePhase[];
  readonly oopStoragePhases: readonly TablePhase[];
  readonly serialPhaseCount: number;
  readonly oopStoragePhaseStart: number;
  readonly oopStoragePhaseCount: number;
  readonly phaseCount: number;

  constructor(
    private readonly tables: Tables,
    included: Readonly<Record<'jvmti' | 'jfr', boolean>>,
  ) {
    this.all = [...(['jvmti', 'jfr'] as const).filter((phase) => included[phase]), 'jni', 'vm'];
    this.serialPhaseCount = this.oopStoragePhaseStart = this.index('jni');
    this.oopStoragePhaseCount = this.index('vm') + 1 - this.oopStoragePhaseStart;
    this.phaseCount = this.serialPhaseCount + this.oopStoragePhaseCount;
    this.oopStoragePhases = this.all.slice(this.oopStoragePhaseStart);
  }

  phase(value: number): TablePhase {
    if (value >>> 0 >= this.phaseCount) throw new RangeError(`there is no weak phase ${value}`);
    return this.all[value];
  }

  index(phase: TablePhase): number {
    if (!this.all.includes(phase)) throw new RangeError(`${phase} is configured out`);
    return this.all.indexOf(phase);
  }

  serialIndex(phase: TablePhase): number {
    if (!this.isSerial(phase)) throw new RangeError(`${phase} is not a serial phase`);
    return this.index(phase) - SERIAL_PHASE_START;
  }

  oopStorageIndex(phase: TablePhase): number {
    if (!this.isOopStorage(phase)) throw new RangeError(`${phase} is not an OopStorage phase`);
    return this.index(phase) - this.oopStoragePhaseStart;
  }

  isSerial(phase: TablePhase): boolean {
    return this.isWithin(phase, SERIAL_PHASE_START, this.serialPhaseCount);
  }

  isOopStorage(phase: TablePhase): boolean {
    return this.isWithin(phase, this.oopStoragePhaseStart, this.oopStoragePhaseCount);
  }

  description(phase: TablePhase): string {
    return DESCRIPTIONS[phase];
  }

  processor(phase: TablePhase): SerialTable {
    if (!this.isSerial(phase)) throw new RangeError(`${phase} has no serial processor`);
    return this.tables[phase] as SerialTable;
  }

  oopStorage(phase: TablePhase): OopStorage {
    if (!this.isOopStorage(phase)) throw new RangeError(`${phase} has no OopStorage`);
    return this.tables[phase] as OopStorage;
  }

  /** Unsigned, so that an index below the start wraps round and fails the one comparison. */
  private isWithin(phase: TablePhase, start: number, count: number): boolean {
    return (this.index(phase) - start) >>> 0 < count;
  }
}
