import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { attributeName } from '../../core/options/option';
import { OPTIONS, readSettings } from '../../core/options/table';
import manifest from '../../package.json';
import { STATE_LOOKS } from '../../protocol/cell-states';

const { debuggers, commands, menus, keybindings, colors, languages, grammars } = manifest.contributes;
const [{ configurationAttributes, configurationSnippets }] = debuggers;
const { program, schedule, cwd, stopOnEntry, noDebug, ...optionSchemas } = configurationAttributes.launch.properties;

describe('the launch schema (rewrite it with `npm run launch-schema`)', () => {
  test('needs only a program', () => {
    expect(configurationAttributes.launch.required).toEqual(['program']);
    expect([program.type, schedule.type, cwd.type, stopOnEntry.type, noDebug.type]).toEqual([
      'string',
      'string',
      'string',
      'boolean',
      'boolean',
    ]);
  });

  test('has the options of the table and no others', () => {
    expect(Object.keys(optionSchemas)).toEqual(OPTIONS.map(attributeName));
  });

  test.each(OPTIONS)('describes $name as the table does', (option) => {
    const schema = optionSchemas[attributeName(option)];
    expect(schema.description).toBe(option.description);
    expect((schema.anyOf?.[0] ?? schema).enum).toEqual(option.choices);
    expect(readSettings({ [attributeName(option)]: schema.default }).get(option.name)).toEqual(option.default);
  });

  test.each(OPTIONS)('allows a number for $name if the option takes one', (option) => {
    const takesNumber = [3, 4096].some((value) => {
      try {
        return readSettings({ [option.name]: value }).has(option.name);
      } catch {
        return false;
      }
    });
    expect([optionSchemas[attributeName(option)].type].flat().includes('integer')).toBe(takesNumber);
  });

  test.each(OPTIONS.filter(({ range }) => range))('bounds $name where the option does', (option) => {
    const { minimum, maximum } = optionSchemas[attributeName(option)];
    for (const value of [minimum, maximum]) expect(option.parse(`${value}`)).toBe(value);
    for (const value of [minimum - 1, maximum + 1]) expect(() => option.parse(`${value}`)).toThrow();
  });

  test.each(configurationSnippets)('has a valid snippet, $label', ({ body }) => {
    const filledIn = JSON.stringify(body).replace(/\$\{\d:([\w .-]+)}/g, '$1');
    const { type, request, name, program, ...options } = JSON.parse(filledIn);
    delete options.schedule;
    expect([type, request, typeof name, typeof program]).toEqual(['tricolor', 'launch', 'string', 'string']);
    expect(Object.keys(optionSchemas)).toEqual(expect.arrayContaining(Object.keys(options)));
    expect(() => readSettings(options)).not.toThrow();
  });
});

test('only something of its own activates the extension', () => {
  expect(manifest.activationEvents.filter((event) => !/^on\w+:tricolor\b/.test(event))).toEqual([]);
});

test('menus and keys name declared commands', () => {
  const used = [...Object.values(menus).flat(), ...keybindings].map(({ command }) => command);
  expect(commands.map(({ command }) => command)).toEqual(expect.arrayContaining(used));
});

test('each cell state has a theme colour and a glyph of its own', () => {
  const looks = Object.values(STATE_LOOKS);
  expect(colors.map(({ id }) => id)).toEqual(looks.map(({ color }) => color));
  expect(new Set(looks.map(({ glyph }) => glyph)).size).toBe(looks.length);
});

test('the grammar and the language configuration are where the manifest says', () => {
  const read = (file) => JSON.parse(fs.readFileSync(new URL(`../../${file}`, import.meta.url), 'utf8'));
  expect(read(grammars[0].path).scopeName).toBe(grammars[0].scopeName);
  expect(read(languages[0].configuration).comments.lineComment).toBeDefined();
});
