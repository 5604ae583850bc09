import fs from 'node:fs';
import { expect, it } from 'vitest';
import { COLLECTORS } from '../../core/collectors/registry';
import { MACHINE_OPTIONS, OPTIONS } from '../../core/options/table';

const page = (name: string) => fs.readFileSync(new URL(`../../docs/${name}.md`, import.meta.url), 'utf8');
const missing = (options, text: string) =>
  options.map(({ name }) => name).filter((name) => !new RegExp(`\`(--(no-)?)?${name}[\` ]`).test(text));

it('names every option in the manual', () => expect(missing(OPTIONS, page('options'))).toEqual([]));

it.each(COLLECTORS)('explains the options of $name on its page', ({ name, options }) => {
  const own = options.filter((option) => !MACHINE_OPTIONS.includes(option));
  expect(missing(own, page(`collectors/${name}`))).toEqual([]);
});
