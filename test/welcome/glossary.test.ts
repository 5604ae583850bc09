import { expect, test } from 'vitest';
import { termInComment } from '../../extension/inline/comment-terms';
import { findTerms } from '../../protocol/find-terms';
import { GLOSSARY } from '../../protocol/glossary';
import { launched } from '../server/adapter/driver';

const namesIn = (text, options?) => findTerms(text, options).map(({ term }) => term.name);

test('each term is found by its own name, and has one line to say', () => {
  const spelt = { 'bump allocation': 'bumping' };
  for (const { name, definition } of GLOSSARY) {
    expect(namesIn(`See the ${spelt[name] ?? name} here.`, { withBasics: true })).toEqual([name]);
    expect(definition).toMatch(/^[A-Z].{10,110}\.$/);
  }
});

test('finds the first mention of each term, in any of its forms, and the longer of two', () => {
  const text = 'Zapped cells keep their atoms. A zap is below TAMS, and the write barrier is a barrier.';
  expect(findTerms(text).map(({ start, end }) => text.slice(start, end))).toEqual([
    'Zapped',
    'atoms',
    'TAMS',
    'write barrier',
    'barrier',
  ]);
  expect(namesIn('cells and blocks', { withBasics: true })).toEqual(['cell', 'block']);
  expect(namesIn('atomic tams, ref-closure, uprooted')).toEqual([]);
});

test("a script's names are not terms, however the debugger quotes them", async () => {
  const script = ([type, field, global, local, word, fn]) => `
    type ${type} { ${type} ${field}; }
    ${type} ${global};
    void main() {
      ${global} = alloc(${type});
      ${global}.${field} = alloc(${type});
      ${fn}();
      ${global}.${field} = null;
      ${global} = null;
      gc();
    }
    void ${fn}() {
      ${type} ${local} = alloc(${type});
      word ${word} = ambiguous(addressOf(${local}));
      ${local} = null;
      gc();
    }`;
  async function prose(names) {
    const driver = await launched(script(names), {}, ['collection-end']);
    await driver.breakOn({ name: 'gc:unreachable #2' }, { name: 'gc:written #1' }, { name: `gc:written ${names[2]}` });
    const seen = await driver.everyStop(async () => {
      const sentences = [(await driver.ask('tricolor/overview')).stop];
      for (const text of ['#1', '#2', '#3']) {
        const found = await driver.ask('tricolor/find', { text }).catch(() => undefined);
        if (!found) continue;
        const { verdict, difference } = await driver.ask('tricolor/liveness', found);
        const story = await driver.ask('tricolor/story', { object: text });
        sentences.push(verdict.reason, difference?.text, story.summary, ...story.entries.map((entry) => entry.text));
      }
      return sentences.filter(Boolean);
    });
    return seen.flat();
  }
  const awkward = ['Atom', 'region', 'trash', 'hole', 'card', 'zap'];
  const [plain, loaded] = [await prose(['Aa', 'bb', 'cc', 'dd', 'ee', 'ff']), await prose(awkward)];
  for (const name of awkward) expect(loaded.join(' ')).toMatch(new RegExp(`\\b${name}\\b`));
  expect(loaded.map((each) => namesIn(each))).toEqual(plain.map((each) => namesIn(each)));
});

test("a comment's terms are defined, unless the script has such a name", () => {
  const script = 'int atom; // An atom is zapped.\r\nprint("// TAMS"); /* the\n TAMS */ heal();';
  const at = (words) => termInComment(script, script.indexOf(words) + 1)?.term.name;
  expect([at('zapped'), at('TAMS */')]).toEqual(['zap', 'TAMS']);
  expect([at('atom;'), at('atom is'), at('TAMS"'), at('heal')]).toEqual([undefined, undefined, undefined, undefined]);
});
