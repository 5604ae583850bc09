/** The branch of a mark-sweep collector's liveness test that decided. Those from `Marked` on say live. */
export enum Reason {
  NotACell,
  Free,
  Unmarked,
  Marked,
  NotReachedYet,
  Allocated,
}

export function saysLive(reason: Reason): boolean {
  return reason >= Reason.Marked;
}
