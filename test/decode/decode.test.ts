import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { decodeText, listLayouts } from '../../core/decode/decode';
import { readPastedWords } from '../../core/decode/pasted-words';
import { OptionError } from '../../core/options/option';

const read = (text: string) => readPastedWords(text).map(({ label, value }) => `${label ?? ''}=${value.toString(16)}`);

describe('pasted text', () => {
  it.each([
    ['0x1 0XFFFFFFFFFFFFFFFF, 00000007c0001003 a001 5', ['=1', '=ffffffffffffffff', '=7c0001003', '=a001', '=5']],
    ['(gdb) x/2gx 0x7ff0\n0x7ff0 <heap+16>:\t0x0000000000000001\t0x00000000f80001e5', ['0x7ff0=1', '0x7ff8=f80001e5']],
    [
      '$1 = 0x700a01003\n$2 = (volatile uintptr_t) 0x5\n$3 = 17\n$4 = -1',
      ['$1=700a01003', '$2=5', '$3=11', '$4=ffffffffffffffff'],
    ],
    ['$1 = {_mark = {_value = 0x9}, count = 3}', ['_value=9']],
    ['rax            0x2a                42\nrbp            0x7ffe10            0x7ffe10', ['rax=2a', 'rbp=7ffe10']],
    ['(lldb) x/1gx $rdi\n0x10a000000: 0x0100170000004c21', ['0x10a000000=100170000004c21']],
    ['(unsigned long) $0 = 0x000000000000000d\n     rdi = 0x0000000000000005', ['$0=d', 'rdi=5']],
    ['RAX=0x0000000000000001, RBX=0x00000007c0001003', ['RAX=1', 'RBX=7c0001003']],
    [
      'Top of Stack:\n0x00007f00:   0000000000000001 00000007c0001003   ........ab......',
      ['0x7f00=1', '0x7f08=7c0001003'],
    ],
    [' - mark: marked(0x00000007c0001003)', ['=7c0001003']],
  ])('reads %j', (text, words) => {
    expect(read(text)).toEqual(words);
    expect(read(`\ufeff${text.replaceAll('\n', '\r\n')}\r\n\r\n`)).toEqual(words);
  });

  it.each([
    ['', /no word here/],
    ['hello there', /no word here/],
    ['0x1\n1003', /^line 2: 1003 could be decimal or hex/],
    ['0x10000000000000000', /more than 64 bits/],
    ['0x7ff0: 0x00000001 0x00000000', /8-byte units/],
    ['0x1 '.repeat(1000).concat('\n').repeat(5), /at most 4096/],
    ['a'.repeat(5000), /longer than/],
  ])('refuses case %#', (text, message) => {
    expect(() => read(text)).toThrow(message);
  });

  it('never fails in any other way', () => {
    const piece = fc.constantFrom(
      '0x',
      'ff',
      '12',
      '0000000000000001',
      ' ',
      '=',
      ':',
      '$',
      '(',
      ')',
      '-',
      '\n',
      'rax',
      '<',
      '>',
    );
    const property = fc.property(fc.array(piece, { maxLength: 14 }), (pieces) => {
      try {
        expect(readPastedWords(pieces.join('')).every(({ value }) => value === BigInt.asUintN(64, value))).toBe(true);
      } catch (error) {
        if (!(error instanceof OptionError)) throw error;
      }
    });
    fc.assert(property, { seed: 1, numRuns: 3000 });
  });
});

describe('layouts', () => {
  it.each(listLayouts().map(({ name }) => name))('%s decodes any word into fields that do not overlap', (name) => {
    const property = fc.property(fc.bigInt(0n, 2n ** 64n - 1n), (word) => {
      const [{ fields }] = decodeText(name.toUpperCase(), () => `0x${word.toString(16)}`).words;
      const edges = [0, ...fields.flatMap(({ low, width }) => [low, low + width]), 64];
      expect(edges).toEqual(edges.toSorted((a, b) => a - b));
      expect(fields.map(({ meaning }) => meaning).join()).not.toMatch(/undefined|NaN/);
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });

  it('finds the cell state in the top byte of a JSCell', () => {
    const { fields } = decodeText('jsc-cell', () => '0x0200170000004c21').words[0];
    expect([fields[0].meaning, fields.at(-1)!.meaning]).toEqual(['0x4c21', expect.stringContaining('PossiblyGrey')]);
  });

  it('lists the layouts when given none, or an unknown one', () => {
    for (const name of [undefined, 'g1'])
      expect(() => decodeText(name, () => '0x1')).toThrow(/the layouts are jsc-cell, jikes-poisoned/);
  });
});
