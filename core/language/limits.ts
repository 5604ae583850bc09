export const MAX_SCRIPT_CHARACTERS = 1_000_000;
/** Blocks and brackets inside one another. With the next limit, it bounds every recursion over the syntax tree. */
export const MAX_NESTING = 100;
/** Operands and prefix operators in one statement or condition. */
export const MAX_TERMS = 500;
export const MAX_ERRORS = 100;
export const MAX_WARNINGS = 100;
export const MAX_OPTION_LINES = 200;
export const MAX_INT = 0x7fffffff;
