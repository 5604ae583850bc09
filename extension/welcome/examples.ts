// Open Example.
import path from 'node:path';
import { commands, QuickPickItemKind, ThemeIcon, window, type QuickPickItem } from 'vscode';
import { type Example, listExamples } from './catalog';
import type { Copies } from './copies';

const COLLECTORS = 'collectors';
const GROUPS = [
  { folder: '', label: 'lessons' },
  { folder: 'faults', label: 'real bugs, off until the gallery sets them' },
  { folder: COLLECTORS, label: 'collectors to start from' },
  { folder: 'node', label: 'real programs' },
];

const AFRESH = { iconPath: new ThemeIcon('new-file'), tooltip: 'Open a New Copy of the Original' };

type Item = QuickPickItem & { readonly file?: string };

/** Resolves to the copy to open, if there is one. */
export async function pickExample(copies: Copies): Promise<string | undefined> {
  const choice = await choose((await Promise.all(GROUPS.map((group) => itemsOf(copies, group)))).flat());
  if (!choice) return undefined;
  const { file, isAfresh } = choice;
  if (path.dirname(file) !== COLLECTORS) return isAfresh ? copies.unedited(file) : copies.latest(file);
  // A collector needs a folder around it, with its types and a script.
  await commands.executeCommand('tricolor.newCollector', path.basename(file));
  return undefined;
}

async function itemsOf(copies: Copies, { folder, label }: (typeof GROUPS)[number]): Promise<Item[]> {
  const examples = await listExamples(copies.originals, folder);
  const offered = examples.filter(({ file }) => folder !== COLLECTORS || file.endsWith('.ts'));
  const items = await Promise.all(offered.map(async (each) => itemOf(each, await copies.isEdited(each.file))));
  return [{ label, kind: QuickPickItemKind.Separator }, ...items];
}

function itemOf({ file, summary, collector }: Example, isEdited: boolean): Item {
  return {
    file,
    label: path.basename(file),
    description: [collector, isEdited && 'your version'].filter(Boolean).join(' · '),
    detail: summary,
    buttons: isEdited ? [AFRESH] : [],
  };
}

async function choose(items: readonly Item[]): Promise<{ file: string; isAfresh: boolean } | undefined> {
  const picker = Object.assign(window.createQuickPick<Item>(), {
    title: 'Open Example',
    placeholder: 'You get a copy of your own, to change as you like. F5 runs it.',
    matchOnDescription: true,
    matchOnDetail: true,
    items,
  });
  try {
    return await new Promise((resolve) => {
      const pick = (item: Item | undefined, isAfresh: boolean): void =>
        void (item?.file && resolve({ file: item.file, isAfresh }));
      picker.onDidAccept(() => pick(picker.selectedItems[0], false));
      picker.onDidTriggerItemButton(({ item }) => pick(item, true));
      picker.onDidHide(() => resolve(undefined));
      picker.show();
    });
  } finally {
    picker.dispose();
  }
}
