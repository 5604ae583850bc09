// What the Timeline panel asks.

export type TimelineRequests = Record<never, never>;
