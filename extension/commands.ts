import type { Disposable } from 'vscode';
import type { SourcePlace } from '../protocol/heap';
import type { Adapters } from './debug/adapters';
import { breakOnEvent } from './debug/event-breakpoints';
import { debugScript } from './debug/launch';
import { pausedRun, requirePausedRun } from './debug/run';
import type { HeapFocus } from './heap-focus';
import type { Panels } from './panels/panels';
import { registerHandlers } from './register';
import { reveal } from './scripts';
import { cellOf, selectedText, type Subject } from './subject';

export function registerCommands(adapters: Adapters, focus: HeapFocus, panels: Panels): Disposable {
  return registerHandlers({
    debugScript,
    showBlockMap: () => panels.show('blockMap'),
    showLiveness: () => panels.show('liveness'),
    showForwarding: () => panels.show('forwarding'),
    showWeak: () => panels.show('weak'),
    showGraph: () => panels.show('graph'),
    showTimeline: () => panels.show('timeline'),
    showLanes: () => panels.show('lanes'),
    showFaults: () => panels.show('faults'),
    decodeWords: () => panels.decode(selectedText()),
    breakOnEvent: () => breakOnEvent(adapters, pausedRun(focus)),
    reveal: (place: SourcePlace) => reveal(place),
    whyLive: async (subject: Subject) => {
      const run = requirePausedRun(focus);
      const selection = await cellOf(subject, run, 'Why Is This Live?');
      if (!selection) return;
      run.select(selection);
      await panels.show('liveness', { preserveFocus: true });
    },
  });
}
