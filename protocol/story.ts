// What the Life Story panel asks.

export type StoryRequests = Record<never, never>;
