// What the allocation sites' lenses, and the map that lights their cells, ask.

export type SiteRequests = Record<never, never>;
