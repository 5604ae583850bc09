import { createRequire } from 'node:module';
import type * as Translator from './translate';

/** A bundle of its own, which only a run with a user's collector pays for loading. */
export function translator(): typeof Translator {
  return createRequire(__filename)('./translator.js');
}
