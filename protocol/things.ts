// Breakpoints on an object, a block or an address.

export type ThingRequests = Record<never, never>;
