/** A bug that a real collector once had. The option `fault` brings it back, by switching off the safeguard. */
export interface Fault {
  readonly name: string;
  /** Whether it needs a particular interleaving, or only an order of operations. */
  readonly kind: 'race' | 'sequential';
  readonly wentWrong: string;
  readonly safeguard: string;
  /** The name of the invariant that its example then breaks. */
  readonly breaks: string;
  readonly source: { readonly title: string; readonly url: string };
}

/** No choice of faults is listed here, so that the machine need not know of any. */
export const FAULT_OPTION = 'fault';
