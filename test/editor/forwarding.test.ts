// One sitting, in order: each test starts where the one before it stopped.
import { expect, test } from 'vitest';
import { eventually, useWorkbench } from './suite';

let editor, map, panel, firstAddress, secondAddress;
useWorkbench(new URL('workspace', import.meta.url), (opened) => (editor = opened));

const selectedTile = () => map.getByRole('option', { selected: true }).getAttribute('aria-label');
const stations = async () => (await panel.locator('.station').allInnerTexts()).map((text) => text.replace(/\s+/, ' '));
const word = (label) => panel.locator('.word', { hasText: new RegExp(`^${label}`) }).first();
const resume = () => editor.toolbarButton(/^Continue/).click();

async function start(script) {
  await editor.stopDebugging();
  await editor.openScript(script);
  await editor.page.keyboard.press('F5');
  await eventually(editor.stoppedAt).toBe('gc();');
  map = await editor.blockMap();
  panel = await editor.forwarding();
}

async function stepTo(wanted) {
  const phase = () => map.locator('.phases [aria-current]').innerText();
  for (let current = await phase(); current !== wanted; current = await phase()) {
    await editor.toolbarButton(/Step to Next Phase/).click();
    await eventually(phase).not.toBe(current);
  }
}

test('a collector that moves objects brings the Forwarding panel, in no new group and without the focus', async () => {
  await start('moves.gcs');
  expect(await editor.activeTab()).toBe('moves.gcs');
  expect(await editor.page.locator('.editor-group-container').count()).toBe(3);
  await panel.getByRole('button', { name: 'ring' }).click();
  await eventually(() => panel.locator('main').innerText()).toContain('#2 Node has not moved');
  firstAddress = await panel.locator('.cell-heading code').innerText();
});

test('the selection follows its object, and an arrow joins the stale copy to it', async () => {
  await stepTo('release');
  await eventually(stations).toEqual([`${firstAddress} stale copy`, expect.stringMatching(/^0x\w+ now$/)]);
  [secondAddress] = (await stations())[1].split(' ');
  await eventually(selectedTile).toContain(`#2 Node (ring) at ${secondAddress}`);

  const isInside = async (point, tile) => {
    const [dot, box] = [await point.boundingBox(), await tile.boundingBox()];
    const overlaps = (at, size) => dot[at] <= box[at] + box[size] + 1 && box[at] <= dot[at] + dot[size] + 1;
    return overlaps('x', 'width') && overlaps('y', 'height');
  };
  const stale = map.getByRole('option', { name: `#2 Node at ${firstAddress}: forwarded` });
  await eventually(() => isInside(map.locator('.latest circle'), stale)).toBe(true);
  expect(await isInside(map.locator('.latest .head'), map.getByRole('option', { selected: true }))).toBe(true);
});

test('the header shows the new address written over it, and says which bits changed', async () => {
  // With the GC byte at the low end, one store writes the address and the state 11.
  const forwarded = (Number(secondAddress) | 0b11).toString(16).padStart(8, '0');
  expect(await word('after').locator('code').innerText()).toBe(`00000000 ${forwarded}`);
  expect(await word('after').locator('.changed').allInnerTexts()).toContainEqual(
    expect.stringContaining(secondAddress),
  );
  // From 10, being forwarded, to 00.
  expect(await word('copy').locator('.spoken').textContent()).toBe('Changed bits: 1.');
});

test('the keyboard selects the stale copy from the chain', async () => {
  await panel.getByRole('button', { name: /stale copy/ }).press('Enter');
  await eventually(selectedTile).toBe(`#2 Node at ${firstAddress}: forwarded`);
});

test('a breakpoint on forward stops at the next move, with the slots that have yet to hear of it', async () => {
  await editor.toggleFilter('phase');
  await editor.toggleFilter('forward');
  await resume();
  await eventually(editor.callStack).toMatch(/on forward: #2 Node/i);
  await eventually(async () => (await stations()).slice(0, 2)).toEqual([
    `${firstAddress} vacated`,
    `${secondAddress} stale copy`,
  ]);
  await eventually(() => editor.labelOn('Node ring')).toMatch(/^▶ #2 stale copy(…$|: forwarded to 0x)/);
  const slots = panel.getByRole('region', { name: 'Slots that hold an old address' });
  expect(await slots.getByRole('listitem').allInnerTexts()).toEqual([
    `ring in main() = ${secondAddress}`,
    `#3 Node.next = ${secondAddress}`,
  ]);
});

test('an earlier move can be chosen, and is still chosen after the panel was hidden', async () => {
  await panel.getByRole('button', { name: 'The move in GC 1' }).click();
  await editor.toolbarButton(/Show Liveness/).click();
  await eventually(() => panel.isDetached()).toBe(true);
  await editor.toolbarButton(/Show Forwarding/).click();
  panel = await editor.forwarding();
  await eventually(() => panel.locator('.race').innerText()).toContain('in collection 1');
  await panel.getByRole('button', { name: '#3 Node.next' }).click();
  await eventually(selectedTile).toMatch(/^#3 Node/);
});

test('a breakpoint on lost-race stops there, and the panel then names the winner and the loser', async () => {
  await editor.toggleFilter('forward');
  await editor.toggleFilter('lost-race');
  await start('race.gcs');
  await eventually(editor.callStack).toMatch(/on lost-race: #1 object/i);
  const [, loser] = /and (.*) has lost the race/.exec(await map.locator('.status').innerText());
  await editor.toolbarButton(/Step to Next Phase/).click();
  await eventually(() => panel.locator('.race .lost').innerText()).toContain(`${loser} lost`);
  expect(await panel.locator('.race .won').innerText()).toMatch(/^worker \d won the race/);
  expect(await panel.locator('.race .won').innerText()).not.toContain(loser);
});

test('regions show their objects by size and their free room, and a slot stays stale until it is updated', async () => {
  await editor.toggleFilter('phase');
  await start('regions.gcs');
  const tile = (name) => map.getByRole('option', { name });
  await tile(/^#2 object/).click();
  expect((await tile(/^#2 object/).boundingBox()).width).toBeGreaterThan(
    (await tile(/^#1 object/).boundingBox()).width,
  );
  expect(await tile(/^[\d.]+ KB at .*: free/).count()).toBe(1);
  await stepTo('init-update-refs');
  await eventually(() => panel.locator('.stale-slots').innerText()).toMatch(/^1 slot still.*#1 object\.object\[0\]/s);
  await stepTo('final-update-refs');
  await panel.getByText('No reachable slot holds an old address of it.').waitFor();
});
