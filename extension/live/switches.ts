// What can be switched on for a program, in the Node Heap view or from a list.
import { window } from 'vscode';
import { formatBytes } from '../../protocol/format';
import type { Debuggee } from './debuggees';
import { parseHeapSize } from './program/breakpoints';

export interface Switch {
  label(debuggee: Debuggee): string;
  readonly tooltip: string;
  isOn(debuggee: Debuggee): boolean;
  set(debuggee: Debuggee, isOn: boolean): Promise<void>;
}

export const BREAKPOINTS: readonly Switch[] = [
  {
    label: () => 'Pause after a major collection',
    tooltip: 'Node reports a collection when its event loop next turns.',
    isOn: ({ program }) => program.breakpoints.afterMajor,
    set: ({ program }, afterMajor) => program.setBreakpoints({ afterMajor }),
  },
  {
    label({ program }) {
      const { heapAbove } = program.breakpoints;
      return `Pause when the heap is above${heapAbove === undefined ? '…' : ` ${formatBytes(heapAbove)}`}`;
    },
    tooltip: "The bytes in use in all of V8's spaces, garbage included. It pauses once.",
    isOn: ({ program }) => program.breakpoints.heapAbove !== undefined,
    async set({ program }, isOn) {
      await program.record();
      const text = isOn
        ? await window.showInputBox({
            prompt: `Pause above what size? ${formatBytes(program.history.used)} are in use now.`,
            placeHolder: 'Such as 200 MB',
            validateInput: (text) => (parseHeapSize(text) ? undefined : 'Give a size, such as 200 MB or 1.5 GB.'),
          })
        : undefined;
      await program.setBreakpoints({ heapAbove: text === undefined ? undefined : parseHeapSize(text) });
    },
  },
  {
    label: () => 'Pause when a watched object goes',
    tooltip: 'Right-click a variable to watch its object for collection.',
    isOn: ({ program }) => program.breakpoints.whenCollected,
    set: ({ program }, whenCollected) => program.setBreakpoints({ whenCollected }),
  },
];

export async function chooseBreakpoint(debuggee: Debuggee): Promise<void> {
  const choices = BREAKPOINTS.map((each) => ({
    label: each.label(debuggee),
    description: each.isOn(debuggee) ? 'on: choose it to switch it off' : undefined,
    detail: each.tooltip,
    each,
  }));
  const choice = await window.showQuickPick(choices, { placeHolder: 'When to pause the Node program' });
  await choice?.each.set(debuggee, !choice.each.isOn(debuggee));
}
