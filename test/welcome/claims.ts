// What each stop of each tour says, beside the way to see that it is so. `says` fails unless the text has those words.
import { expect } from 'vitest';

const word = (hex) => BigInt(`0x${hex}`);
const firstWord = ({ words }) => word(words[0].hex);
const slotsOf = ({ words }) => words.slice(1).map(({ hex }) => word(hex));
const factOf = ({ facts }, wanted) => facts.find(({ name }) => name === wanted).value;
const statesOf = ({ cells }) => cells.filter(({ state }) => state !== 'free').map(({ state }) => state);
const bitmapsOf = ({ bitmaps }) => bitmaps.map(({ name, bits, stale }) => [name, bits.slice(0, 4), stale]);
const answersOf = ({ verdict, reachable }) => ({ live: verdict.live, reachable });
const pathOf = ({ path }) => path.map(({ object }) => object.split(' ')[0]);
const fatesOf = ({ entries }) => entries.map(({ fate }) => fate);

export const CLAIMS = {
  'Four objects in a block': ({ says, block }) => {
    says('four objects', statesOf(block)).toHaveLength(4);
    says('blocks of 16 KB', block.bytes).toBe(16384);
    says('32 bytes, or two atoms', new Set(block.cells.map(({ bytes }) => bytes))).toEqual(new Set([2 * 16]));
  },
  'Garbage, not yet found': async ({ says, cell, block, liveness, about }) => {
    says('two answers for `#3`', cell.object).toBe('#3 File');
    says('says live, but in truth it is unreachable', answersOf(liveness)).toEqual({ live: true, reachable: false });
    says('`first` leads to `#1`, and that leads to `#2`', pathOf(await about('liveness', '#2'))).toEqual(['#1', '#2']);
    says('No root leads to `#3` or `#4`', (await about('liveness', '#4')).reachable).toBe(false);
    says('counts every new object as live', statesOf(block)).toEqual(Array(4).fill('newly-allocated'));
  },
  'The first mark': ({ says, cell, block, overview }) => {
    says('followed `first` to `#1`', overview.stop).toMatch(/^#1 .* from a root/);
    says('a single 1, under `#1`', bitmapsOf(block)[0]).toEqual(['mark', '1000', false]);
    says("the block's footer", block.reserved.at(-1).name).toBe('footer');
    says('`#1` is grey', [cell.object, cell.state]).toEqual(['#1 File', 'grey']);
  },
  'Dead, but still there': async ({ says, block, liveness, value }) => {
    says('`#1` and `#2` are marked', statesOf(block)).toEqual(['marked', 'marked', 'dead', 'dead']);
    says('its mark bit is clear', liveness.verdict.tests.at(-1)).toMatchObject({
      question: expect.stringContaining('mark bit'),
      answer: false,
    });
    says('keep their bytes', await value('#3.descriptor')).toBe('3');
  },
  'Swept and zapped': ({ says, cell, block }) => {
    says('both dead objects', statesOf(block)).toEqual(['marked', 'marked', 'zapped', 'zapped']);
    says('low half of its first word is all zeros', [cell.state, firstWord(cell) & 0xffffffffn]).toEqual([
      'zapped',
      0n,
    ]);
  },
  'Old marks go stale': ({ says, block, overview, liveness }) => {
    says('second full collection', overview.status).toContain('full collection 2');
    says('has not cleared any', bitmapsOf(block)[0]).toEqual(['mark', '1100', true]);
    const [heap, own] = [overview, block].map((each) => parseInt(factOf(each, 'marking version')));
    says('added 1', heap - own).toBe(1);
    says('they still count for `#1`', [liveness.verdict.live, liveness.verdict.reason]).toEqual([
      true,
      expect.stringContaining('one version old'),
    ]);
  },
  'The block catches up': ({ says, block, liveness }) => {
    says('The two 1s have moved', bitmapsOf(block)).toEqual([
      ['mark', '0000', false],
      ['newly-allocated', '1100', false],
    ]);
    says('By that bit, `#2` is still live', [liveness.cell.object, liveness.verdict.brief]).toEqual([
      '#2 File',
      'live: newly-allocated bit',
    ]);
  },

  'Two bits in the header': async ({ says, cell, about }) => {
    says('forwarding bits: 00', [cell.words[0].fields[0].name, firstWord(cell) & 3n]).toEqual(['forwarding bits', 0n]);
    says('both lead to `#1`', [cell.object, (await about('cell', 'yours')).id]).toEqual(['#1 Prize', cell.id]);
  },
  'The halves swap': ({ says, block, overview }) => {
    says('both objects are now under', [block.space, statesOf(block).length]).toEqual([
      expect.stringMatching(/^From-space/),
      2,
    ]);
    says('to-space is empty', overview.spaces.find(({ name }) => name.startsWith('To-space')).blockCount).toBe(0);
    says('two packets', factOf(overview, 'work packets')).toBe('2');
  },
  'One CAS wins': ({ says, cell }) => {
    says('now read 10: being forwarded', [firstWord(cell) & 3n, cell.state]).toEqual([0b10n, 'being-forwarded']);
  },
  'The loser waits': async ({ says, cell, overview, about }) => {
    says('found 10', firstWord(cell) & 3n).toBe(0b10n);
    says('Two cells', overview.counts['being-forwarded']).toBe(2);
    says('has not been published', (await about('forwarding', '#1')).moves).toEqual([]);
  },
  'The address is published': async ({ says, cell, about }) => {
    const { moves, staleSlots } = await about('forwarding', '#1');
    says("the copy's address and the bits 11", word(moves[0].words[0].after.hex)).toBe(BigInt(cell.address) | 3n);
    says(
      'Both variables still hold the old one',
      staleSlots.map(({ holds }) => holds),
    ).toEqual([moves[0].from, moves[0].from]);
  },
  'Garbage is never touched': ({ says, cell, block, liveness }) => {
    says('`#2` is dead', [cell.object, liveness.verdict.live]).toEqual(['#2 Prize', false]);
    says('forwarding bits are still 00', firstWord(cell) & 3n).toBe(0n);
    says('only a stale copy and garbage', statesOf(block)).toEqual(['forwarded', 'dead']);
  },
  'One object, as before': async ({ says, about, value }) => {
    const { moves, staleSlotCount } = await about('forwarding', '#1');
    says('the winner and the loser', moves).toMatchObject([{ rivals: [{ spun: true }] }]);
    says('both been updated', staleSlotCount).toBe(0);
    says('the 7', await value('yours.value')).toBe('7');
  },

  'Null is 1': ({ says, cell }) => {
    says('both slots of this new object hold 1', slotsOf(cell)).toEqual([1n, 1n]);
  },
  'The write barrier adds the bit': async ({ says, cell, about }) => {
    says('the address of `item`, plus 1', slotsOf(cell)[0]).toBe(BigInt((await about('cell', 'item')).address) + 1n);
  },
  'The read barrier removes it': async ({ says, cell, value }) => {
    says('`loaded` equals `item`', await value('loaded == item')).toBe('true');
    says('the label `#2`', cell.object).toBe('#2 Item');
  },
  'A CAS needs it twice': async ({ says, cell, about }) => {
    const poisoned = BigInt((await about('cell', 'item')).address) | 1n;
    says('now the same as that for `left`', slotsOf(cell)).toEqual([poisoned, poisoned]);
  },
  'The collector plays along': ({ says, cell, overview }) => {
    says('`pair` is marked', cell.state).toBe('marked');
    says('has finished marking', overview.counts.grey).toBe(0);
    says(
      'still poisoned',
      slotsOf(cell).map((slot) => slot & 1n),
    ).toEqual([1n, 1n]);
  },
  'A forgotten barrier': async ({ says, cell, value }) => {
    const [left] = slotsOf(cell);
    says('is odd', left & 1n).toBe(1n);
    says('holds that very word', await value('raw')).toContain(`0x${left.toString(16)}`);
  },
  'Caught at its first use': async ({ says, overview, driver, lines }) => {
    const lineOf = (start) => lines.findIndex((line) => line.trim().startsWith(start)) + 1;
    says('The red box', driver.stopped.reason).toBe('exception');
    says('has stopped on that line', (await driver.top()).line).toBe(lineOf('raw.int'));
    says('names the slot, and the line', overview.stop).toMatch(new RegExp(`slot .* on line ${lineOf('object raw')}`));
  },

  'Marking, with the script running': ({ says, block, overview }) => {
    says('TAMS equals its top', factOf(block, 'TAMS')).toBe(factOf(block, 'top'));
    says('since marking began', factOf(overview, 'GC state')).toBe('MARKING');
  },
  'A region is chosen': async ({ says, about }) => {
    const region = await about('block', '#2');
    says('“Collection set”', region.space).toMatch(/^Collection set/);
    says('found `#1` and `#2`, but not `#3`', region.bitmaps[0].bits).toMatch(/^110/);
    says('`#1` has been evacuated already', statesOf(region)).toEqual(['forwarded', 'marked', 'dead']);
  },
  'The barrier steps in': ({ says, cell, block }) => {
    says('the address is in the collection set', block.space).toMatch(/^Collection set/);
    says('ends in the bits 01', [cell.object, firstWord(cell) & 3n]).toEqual(['#2 Node', 1n]);
  },
  'Copy first, then one CAS': async ({ says, cell, about }) => {
    const [{ winner, words }] = (await about('forwarding', '#2')).moves;
    says("The script's thread has copied `#2`", winner).toBe('main');
    says("the copy's address, ending in the bits 11", word(words[0].after.hex)).toBe(BigInt(cell.address) | 3n);
  },
  'The loser takes its copy back': async ({ says, about }) => {
    const [{ winner, rivals }] = (await about('forwarding', '#2')).moves;
    says('`main` won', winner).toBe('main');
    says('the worker threw its copy away', rivals).toMatchObject([
      { thread: expect.stringMatching(/^worker/), discarded: expect.any(String) },
    ]);
    says('Nobody had to wait', rivals[0].spun).toBe(false);
  },
  'The slot is healed': async ({ says, cell, about }) => {
    says('the address of the copy of `#2`', slotsOf(cell)[0]).toBe(
      BigInt((await about('forwarding', '#2')).moves[0].to),
    );
  },
  'The old region is trash': async ({ says, about, value }) => {
    const region = await about('block', '#3');
    says('Under “Trash”', [region.space, ...statesOf(region)]).toEqual(['Trash', 'forwarded', 'forwarded', 'dead']);
    says('Every reference has been updated', (await about('forwarding', '#2')).staleSlotCount).toBe(0);
    // One visit was made before the move, and the script's loop may be part of the way through another.
    says('gone on counting its visits', Number(await value('#2.visits'))).toBeGreaterThan(1);
  },

  'Held, but only weakly': async ({ says, liveness, table }) => {
    says('only a weak handle', [liveness.reachable, liveness.difference.title]).toEqual([
      false,
      'Held by a weak handle',
    ]);
    const tables = await Promise.all(['jvmti', 'jfr', 'jni', 'vm'].map(table));
    const held = tables.map(({ entries }) => entries.map(({ object }) => object.split(' ')[0]));
    says('`#2` is in all four', held).toEqual([['#2'], ['#2'], ['#1', '#2'], ['#2']]);
  },
  'First, find what is alive': async ({ says, cell, about, table }) => {
    const tables = await Promise.all(['jvmti', 'jfr', 'jni', 'vm'].map(table));
    says(
      '`jvmti` is running',
      tables.map(({ status }) => status),
    ).toEqual(['running', 'waiting', 'waiting', 'waiting']);
    says('every entry is still pending', tables.flatMap(fatesOf)).toEqual(Array(5).fill('pending'));
    says('`#1` has moved', (await about('forwarding', '#1')).moves).toHaveLength(1);
    says('`#2` has been left behind, dead', [cell.object, cell.state]).toEqual(['#2 Thing', 'dead']);
  },
  'Two serial phases': async ({ says, table }) => {
    const [jvmti, jfr] = [await table('jvmti'), await table('jfr')];
    for (const each of [jvmti, jfr]) {
      says('are serial phases', each.kind).toBe('serial');
      says('are done, and each has cleared one entry', [each.status, ...fatesOf(each)]).toEqual(['done', 'cleared']);
    }
    says('Its tag has left the table', jvmti.entries[0].why).toContain('leaves the table');
    says('has only been flagged', jfr.entries[0].why).toContain('flagged');
  },
  'Cleared, or updated': async ({ says, table }) => {
    const [jni, vm] = [await table('jni'), await table('vm')];
    says('are in an OopStorage', [jni.kind, vm.kind]).toEqual(['OopStorage', 'OopStorage']);
    says('one entry is updated and the other cleared', jni.entries).toMatchObject([
      { object: '#1 Thing', fate: 'updated' },
      { object: '#2 Thing', fate: 'cleared' },
    ]);
  },
  'Null is not the same as gone': async ({ says, overview, table }) => {
    says('the next collection', overview.status).toContain('collection 2');
    says('still two entries', fatesOf(await table('jni'))).toEqual(['updated', 'skipped']);
  },
};
