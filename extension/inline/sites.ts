// Above each allocation, what has become of its objects. A lens keeps its line for the whole run, paused or not, so
// that the code does not jump at each step.
import { CodeLens, Disposable, EventEmitter, languages, Range, workspace, type TextDocument } from 'vscode';
import { type Site, SITE_LINE_LENGTH, type SiteId } from '../../protocol/sites';
import { pausedRun, requirePausedRun, Run } from '../debug/run';
import type { HeapFocus } from '../heap-focus';
import type { Panels } from '../panels/panels';
import { registerHandlers } from '../register';
import { isAt, LANGUAGE_ID } from '../scripts';
import { siteTooltip } from './site-tooltip';

const REMINDERS = 3;
const REMINDER_MS = 1000;

export function registerSites(focus: HeapFocus, panels: Panels): Disposable {
  const changed = new EventEmitter<void>();
  const lenses = new SiteLenses(focus);
  let drawn = '';
  let reminder: NodeJS.Timeout | undefined;
  // The editor waits before it asks for lenses, and forgets to if it loses the focus meanwhile, as to a panel or a tour.
  const announce = (remindersLeft: number): void => {
    changed.fire();
    clearTimeout(reminder);
    if (remindersLeft > 0) reminder = setTimeout(() => announce(remindersLeft - 1), REMINDER_MS);
  };
  return Disposable.from(
    changed,
    new Disposable(() => clearTimeout(reminder)),
    languages.registerCodeLensProvider(LANGUAGE_ID, {
      onDidChangeCodeLenses: changed.event,
      provideCodeLenses(document) {
        clearTimeout(reminder);
        return lenses.provide(document);
      },
    }),
    focus.onDidChange(() => {
      const { id, status, revision, litSite } = focus.heap?.shown ?? {};
      const due = JSON.stringify([id, status, revision, litSite]);
      if (due !== drawn) announce(REMINDERS);
      drawn = due;
    }),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration('tricolor') && changed.fire()),
    registerHandlers({
      /** Without a site, or with the one that is lit, it puts the light out. */
      lightSite: async (site: SiteId | undefined) => {
        const run = requirePausedRun(focus);
        const litSite = site === run.shown.litSite ? undefined : site;
        run.show({ litSite });
        if (litSite !== undefined) await panels.show('blockMap', { preserveFocus: true });
      },
    }),
  );
}

class SiteLenses {
  private readonly lastSites = new WeakMap<Run, readonly Site[]>();

  constructor(private readonly focus: HeapFocus) {}

  async provide(document: TextDocument): Promise<CodeLens[]> {
    const run = this.focus.heap;
    const isWanted = workspace.getConfiguration('tricolor').get('allocationSites');
    if (!isWanted || !(run instanceof Run) || run.shown.status === 'ended') return [];
    // A request that crosses with a resume is refused, and the next stop asks again.
    const answer = await pausedRun(this.focus)
      ?.request('sites', {})
      .catch(() => undefined);
    if (answer) this.lastSites.set(run, answer.sites);
    const sites = this.lastSites.get(run) ?? [];
    if (sites.length === 0 || !isAt(document, sites[0].place.path)) return [];

    return sites.flatMap((site, index) => {
      const { line, column } = site.place;
      // An edit has moved or changed it since.
      if (line > document.lineCount || document.lineAt(line - 1).text.slice(0, SITE_LINE_LENGTH) !== site.line)
        return [];
      const range = new Range(line - 1, column - 1, line - 1, column - 1);
      if (!answer) return new CodeLens(range, { title: '…', command: '' });
      const isLit = site.id === run.shown.litSite;
      const sharesLine = [sites[index - 1], sites[index + 1]].some((other) => other?.place.line === line);
      return new CodeLens(range, {
        title: `${isLit ? '$(lightbulb) ' : ''}${sharesLine ? `${site.type}: ` : ''}${site.summary}`,
        tooltip: siteTooltip(site, isLit),
        command: 'tricolor.lightSite',
        arguments: [site.id],
      });
    });
  }
}
