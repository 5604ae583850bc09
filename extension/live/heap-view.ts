// The Node Heap view, beside Breakpoints. It appears only once a program has been asked about.
import { commands, Disposable, EventEmitter, ThemeColor, ThemeIcon, type TreeItem, window } from 'vscode';
import { TreeItemCheckboxState } from 'vscode';
import { STATE_LOOKS } from '../../protocol/cell-states';
import { showFailure } from '../register';
import type { Debuggees } from './debuggees';
import type { Watch } from './program/watches';
import type { Switch } from './switches';

type Row = Switch | Watch;

export function showHeapView(debuggees: Debuggees, switches: readonly Switch[]): Disposable {
  const changed = new EventEmitter<void>();
  const view = window.createTreeView<Row>('tricolor.nodeHeap', {
    treeDataProvider: {
      onDidChangeTreeData: changed.event,
      getChildren: () => (debuggees.shown ? [...debuggees.shown.program.watches.all.toReversed(), ...switches] : []),
      getParent: () => undefined,
      getTreeItem(row) {
        const { shown } = debuggees;
        if (!('set' in row)) return watchItem(row);
        const { Checked, Unchecked } = TreeItemCheckboxState;
        return {
          label: row.label(shown!),
          accessibilityInformation: { label: row.label(shown!) },
          tooltip: row.tooltip,
          checkboxState: row.isOn(shown!) ? Checked : Unchecked,
        };
      },
    },
  });
  let isVisible = false;
  async function setVisible(wanted: boolean): Promise<void> {
    if (isVisible === wanted) return;
    await commands.executeCommand('setContext', 'tricolor.followsNode', (isVisible = wanted));
    // The editor adds an extension's view to this sidebar collapsed.
    if (wanted) await view.reveal(switches[0], { select: false });
  }
  return Disposable.from(
    changed,
    view,
    debuggees.onDidChange(() => {
      setVisible(debuggees.shown?.program.hasEnded === false).catch(() => {});
      changed.fire();
    }),
    view.onDidChangeCheckboxState(async ({ items: [[row, state]] }) => {
      await (row as Switch).set(debuggees.shown!, state === TreeItemCheckboxState.Checked).catch(showFailure);
      changed.fire();
    }),
  );
}

function watchItem({ name, description, isCollected }: Watch): TreeItem {
  const state = `${description}, ${isCollected ? 'collected' : 'not yet collected'}`;
  return {
    label: name,
    description: state,
    accessibilityInformation: { label: `${name}: ${state}` },
    tooltip: isCollected
      ? undefined
      : 'If it stays after Collect Node Garbage Now, pause the program and press the question mark.',
    contextValue: isCollected ? 'collected' : 'watched',
    iconPath: new ThemeIcon(
      isCollected ? 'trash' : 'eye',
      new ThemeColor(STATE_LOOKS[isCollected ? 'dead' : 'marked'].color),
    ),
  };
}
