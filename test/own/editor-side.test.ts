import { expect, it, vi } from 'vitest';
import { definesCollector, requireTrustFor } from '../../extension/own/files';
import { CHENEY, MARK_COMPACT, STARTER } from './sources';

const { workspace } = vi.hoisted(() => ({ workspace: { isTrusted: false } }));
vi.mock('vscode', () => ({ workspace, window: {} }));

it.each(['./mine.ts', 'mine.JS ', 'C:\\gc\\mine', '/home/gc/mine.mjs'])('%j needs a trusted workspace', (collector) => {
  workspace.isTrusted = false;
  expect(() => requireTrustFor(collector)).toThrow(/trusted/);
  expect(() => requireTrustFor('marksweep')).not.toThrow();
  workspace.isTrusted = true;
  expect(() => requireTrustFor(collector)).not.toThrow();
});

it('tells a collector from the files that it imports', () => {
  const helper = "import { type Address, defineCollector, NULL } from 'tricolor';\nexport const none = () => NULL;";
  expect([MARK_COMPACT, STARTER, CHENEY, helper].map(definesCollector)).toEqual([true, true, true, false]);
});
