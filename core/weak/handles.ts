import { TABLE_PHASES, type TablePhase } from './phases';

/**
 * A script's name for an entry of a weak table: a serial number from 1, then two bits for the table. Entries are
 * reused and numbers are not, so a handle that has been released never leads to another's object.
 */
export type Handle = number;
export const NO_HANDLE: Handle = 0;

const NOUNS: Readonly<Record<TablePhase, string>> = { jvmti: 'tag', jfr: 'sample', jni: 'jni handle', vm: 'vm handle' };

export function makeHandle(serial: number, phase: TablePhase): Handle {
  return (serial << 2) | TABLE_PHASES.indexOf(phase);
}

export function phaseOfHandle(handle: Handle): TablePhase {
  return TABLE_PHASES[handle & 3];
}

/** Such as `jni handle 3`. */
export function handleName(handle: Handle): string {
  return `${NOUNS[phaseOfHandle(handle)]} ${handle >>> 2}`;
}
