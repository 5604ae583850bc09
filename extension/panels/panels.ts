// Which panels are open, and where.
import { setTimeout as sleep } from 'node:timers/promises';
import { commands, Disposable, ThemeIcon, ViewColumn, window, workspace, type Uri, type WebviewPanel } from 'vscode';
import { PANEL_KINDS, type PanelKind } from '../../protocol/webview';
import type { HeapFocus, OpenHeap } from '../heap-focus';
import { connect, type Connection } from './connection';

/** A panel opens as a tab beside the first of its `companions` that is open, so that two groups hold them all. */
const TABS: Record<PanelKind, { title: string; icon: string; companions: readonly PanelKind[] }> = {
  blockMap: { title: 'Block Map', icon: 'table', companions: ['graph', 'decode', 'faults'] },
  graph: { title: 'Graph', icon: 'type-hierarchy', companions: ['blockMap'] },
  liveness: { title: 'Liveness', icon: 'pulse', companions: ['forwarding', 'weak', 'story', 'timeline', 'lanes'] },
  story: { title: 'Life Story', icon: 'history', companions: ['liveness', 'forwarding', 'weak', 'timeline', 'lanes'] },
  timeline: { title: 'Timeline', icon: 'graph-line', companions: ['liveness', 'forwarding', 'weak', 'story', 'lanes'] },
  forwarding: {
    title: 'Forwarding',
    icon: 'arrow-swap',
    companions: ['liveness', 'weak', 'story', 'timeline', 'lanes'],
  },
  weak: { title: 'Weak', icon: 'link', companions: ['liveness', 'forwarding', 'story', 'timeline', 'lanes'] },
  lanes: {
    title: 'Thread Lanes',
    icon: 'git-compare',
    companions: ['liveness', 'forwarding', 'weak', 'story', 'timeline'],
  },
  decode: { title: 'Header Words', icon: 'file-binary', companions: ['liveness', 'forwarding', 'weak', 'blockMap'] },
  faults: { title: 'Faults', icon: 'bug', companions: ['blockMap', 'graph'] },
};

/** Views of a whole run that open only when asked for. One that is in front stays there when the next run starts. */
const CHOSEN_VIEWS: readonly PanelKind[] = ['graph', 'timeline', 'weak'];

const WITHOUT_RUN: readonly PanelKind[] = ['decode', 'faults'];

const viewType = (kind: PanelKind): string => `tricolor.${kind}`;

/** The script on the left; on the right, the block map above the other panels. */
const LAYOUT = { orientation: 0, groups: [{ size: 0.52 }, { size: 0.48, groups: [{ size: 0.54 }, { size: 0.46 }] }] };

/** A panel that is closed or covered at once never loads. */
const LOAD_PATIENCE_MS = 10_000;

/** Making a panel holds up the window, which should first show the line at which the run has stopped. */
const STOP_HEAD_START_MS = 200;

function opensByItself(): boolean {
  return workspace.getConfiguration('tricolor').get('openPanels', true);
}

/** A panel locks its group. Left alone and empty, that would stay as a blank column beside the next file. */
function unlockLastGroup(): void {
  const { all } = window.tabGroups;
  if (all.length === 1 && all[0].tabs.length === 0) void commands.executeCommand('workbench.action.unlockEditorGroup');
}

export class Panels implements Disposable {
  private readonly open = new Map<PanelKind, Connection>();
  /** Panels open by themselves once for each heap: one that the user then closes stays closed. */
  private readonly introduced = new WeakSet<OpenHeap>();
  /** Chosen views that a tour has brought to the front, and so the user has not. */
  private readonly lent = new Set<PanelKind>();
  /** Tabs of other kinds that stay in front as a chosen view does. */
  private readonly guests = new Set<WebviewPanel>();
  private readonly subscriptions: Disposable;

  constructor(
    private readonly extensionUri: Uri,
    private readonly focus: HeapFocus,
  ) {
    this.subscriptions = Disposable.from(
      focus.onDidChange(() => void this.openAtFirstStop()),
      focus.onDidChange(() => this.retitle()),
      window.tabGroups.onDidChangeTabs(unlockLastGroup),
      window.tabGroups.onDidChangeTabGroups(({ closed }) => closed.length > 0 && unlockLastGroup()),
      ...PANEL_KINDS.map((kind) =>
        window.registerWebviewPanelSerializer(viewType(kind), {
          deserializeWebviewPanel: async (panel) => this.adopt(kind, panel),
        }),
      ),
    );
  }

  /** Resolves when the panel's page has loaded. */
  async show(kind: PanelKind, { preserveFocus = false } = {}): Promise<void> {
    this.lent.delete(kind);
    const panel = this.open.get(kind)?.panel;
    if (panel) return panel.reveal(panel.viewColumn, preserveFocus);
    const viewColumn = this.companionOf(kind)?.panel.viewColumn ?? (await this.makeRoom());
    const created = window.createWebviewPanel(viewType(kind), TABS[kind].title, { viewColumn, preserveFocus });
    const loaded = new Promise((resolve) => created.webview.onDidReceiveMessage(resolve));
    this.adopt(kind, created);
    await Promise.race([loaded, sleep(LOAD_PATIENCE_MS)]);
  }

  /** Shows a panel for a tour. One that would not have opened by itself is closed by `takeBack`. */
  async lend(kind: PanelKind): Promise<void> {
    const isLent = this.lent.has(kind) || (CHOSEN_VIEWS.includes(kind) && !this.open.get(kind)?.panel.visible);
    await this.show(kind, { preserveFocus: true });
    if (isLent) this.lent.add(kind);
  }

  takeBack(): void {
    for (const kind of this.lent) this.open.get(kind)?.panel.dispose();
  }

  /** Keeps a tab in sight during a run: one in the script's column, which a stop would cover, moves beneath the map. */
  async host(guest: WebviewPanel, scriptColumn: ViewColumn): Promise<void> {
    if (!this.guests.has(guest)) guest.onDidDispose(() => this.guests.delete(guest));
    this.guests.add(guest);
    if (guest.viewColumn !== scriptColumn) return;
    if (opensByItself()) {
      for (const kind of ['blockMap', 'liveness'] as const)
        if (!this.open.has(kind)) await this.show(kind, { preserveFocus: true });
    }
    const column = this.open.get('liveness')?.panel.viewColumn;
    guest.reveal(column === undefined || column === scriptColumn ? ViewColumn.Beside : column);
    // It has arrived as a preview, which the next preview would close.
    await commands.executeCommand('workbench.action.keepEditor');
  }

  /** No panel will open by itself for this heap. */
  leaveToCaller(heap: OpenHeap): void {
    this.introduced.add(heap);
  }

  /** Shows the paste box, with `text` in it if there is any. */
  async decode(text: string | undefined): Promise<void> {
    await this.show('decode');
    if (text !== undefined) this.open.get('decode')?.paste(text);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async openAtFirstStop(): Promise<void> {
    const { heap } = this.focus;
    if (heap?.shown.status !== 'paused' || this.introduced.has(heap)) return;
    this.introduced.add(heap);
    if (!opensByItself()) return;
    await sleep(STOP_HEAD_START_MS);
    const kinds: PanelKind[] = ['blockMap', 'liveness'];
    if (heap.shown.capabilities.includes('forwarding')) kinds.push('forwarding');
    if (heap.shown.capabilities.includes('lanes')) kinds.splice(1, Infinity, 'lanes');
    // Bringing a panel forward only to cover it would flash it, and load the other anew.
    const [behind, inFront] = (['liveness', 'forwarding'] as const).map((kind) => this.open.get(kind)?.panel);
    if (kinds.includes('forwarding') && behind && behind.viewColumn === inFront?.viewColumn) kinds.splice(1, 1);
    // One at a time: a webview that starts while the first installs VS Code's service worker can stay blank for good.
    for (const kind of kinds) {
      if (kind === 'lanes' || !this.wouldCoverChosenView(kind)) await this.show(kind, { preserveFocus: true });
    }
  }

  /** While there are several runs, the panels in front say which they show. */
  private retitle(): void {
    const name = this.focus.heap?.shown.name;
    for (const [kind, { panel }] of this.open) {
      const isNamed = name !== undefined && panel.visible && !WITHOUT_RUN.includes(kind);
      panel.title = isNamed ? `${TABS[kind].title} · ${name}` : TABS[kind].title;
    }
  }

  private wouldCoverChosenView(kind: PanelKind): boolean {
    const column = (this.open.get(kind) ?? this.companionOf(kind))?.panel.viewColumn;
    const chosen = CHOSEN_VIEWS.filter((other) => !this.lent.has(other)).map((other) => this.open.get(other)?.panel);
    return [...chosen, ...this.guests].some((panel) => panel?.visible && panel.viewColumn === column);
  }

  private companionOf(kind: PanelKind): Connection | undefined {
    // One that was opened in an empty window is in the column that the script will take.
    const companions = TABS[kind].companions.map((other) => this.open.get(other));
    return companions.find((companion) => companion && companion.panel.viewColumn !== ViewColumn.One);
  }

  /** The first panel gets a new column and the second goes beneath it; a layout of the user's own is only added to. */
  private async makeRoom(): Promise<ViewColumn> {
    // "Close All Editors" can leave a panel's locked group behind, empty, so that the script opens to its right.
    const [leftmost, ...others] = window.tabGroups.all;
    if (leftmost.tabs.length === 0 && others.length === 1 && others[0].tabs.length > 0)
      await window.tabGroups.close(leftmost, true);
    const groups = window.tabGroups.all;
    if (groups.length === 2 && [...this.open.values()].some(({ panel }) => panel.viewColumn === ViewColumn.Two)) {
      await commands.executeCommand('vscode.setEditorLayout', LAYOUT);
      return ViewColumn.Three;
    }
    return groups.find((group) => group.tabs.length === 0 && !group.isActive)?.viewColumn ?? groups.length + 1;
  }

  private adopt(kind: PanelKind, panel: WebviewPanel): void {
    // A tab from an earlier window is revived only when it is first shown, by when it may have a successor.
    if (this.open.has(kind)) {
      panel.dispose();
      return;
    }
    panel.iconPath = new ThemeIcon(TABS[kind].icon);
    panel.onDidDispose(() => {
      this.open.delete(kind);
      this.lent.delete(kind);
    });
    this.open.set(kind, connect(panel, kind, this.extensionUri, this.focus));
    panel.onDidChangeViewState(() => this.retitle());
    this.retitle();
  }
}
