// A quick share of what `npm run fuzz` does with bad input. The counts show that a fuzzer still gets past the front door.
import { expect, it } from 'vitest';
import { tryAdapter } from './adapter';
import { tryConditions } from './conditions';
import { tryLanguageServer } from './language-server';
import { tryScript } from './scripts';
import { tryStoredFile } from './stored-files';

const seeds = (count) => Array.from({ length: count }, (_, index) => index + 1);

it.each([
  ['scripts', () => seeds(40).map(tryScript), 'ran'],
  ['conditions', () => seeds(3).flatMap(tryConditions), 'evaluated'],
  ['stored files', () => seeds(30).map(tryStoredFile), 'opened'],
  ['questions to the language server', () => tryLanguageServer(1, 4), 'answered'],
  ['requests to the adapter', () => tryAdapter(1, 120), 'answered'],
])('damaged %s are taken or refused, and none breaks anything', async (_, fuzz, taken) => {
  expect(await fuzz()).toEqual(expect.arrayContaining([taken, 'refused']));
});
