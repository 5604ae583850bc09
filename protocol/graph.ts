// What the Graph panel asks.

export type GraphRequests = Record<never, never>;
