/** In the environment, it makes the editor's own executable run a script as Node would. */
export const AS_NODE = { ELECTRON_RUN_AS_NODE: '1' };
