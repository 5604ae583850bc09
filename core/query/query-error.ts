/** An expression cannot be understood or has no value. The message is for the user. */
export class QueryError extends Error {}
