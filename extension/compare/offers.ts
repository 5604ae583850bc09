// What the form of the Compare panel offers.
import { type ExtensionContext, type Uri, workspace } from 'vscode';
import type { OfferedCollector, OfferedOption } from '../../protocol/compare/panel';
import { collectorsFor } from '../language-client';
import { collectorFiles } from '../own/files';

interface Attribute {
  readonly type?: string | string[];
  readonly description: string;
  readonly enum?: readonly string[];
}

/** Launch attributes that are no options of a run, have fields of their own, or change no figure. */
const NOT_VARIED = [
  'program',
  'schedule',
  'cwd',
  'stopOnEntry',
  'noDebug',
  'collector',
  'heap',
  'history',
  'hangLimit',
];

export function offerOf(file: string): OfferedCollector {
  return { id: file, description: workspace.asRelativePath(file) };
}

/** `chosen` are the files that lead the user's own, and so get the first of the colours that are left. */
export async function offeredCollectors(script: Uri, chosen: readonly string[]): Promise<OfferedCollector[]> {
  const [{ collectors }, found] = await Promise.all([collectorsFor(script), collectorFiles()]);
  const files = [...new Set([...chosen, ...found])];
  return [...collectors.map(({ name, description }) => ({ id: name, description })), ...files.map(offerOf)];
}

/** From the manifest's launch schema, which is made from the table of options. */
export function offeredOptions({ extension }: ExtensionContext): OfferedOption[] {
  const { properties } = extension.packageJSON.contributes.debuggers[0].configurationAttributes.launch;
  return Object.entries(properties as Record<string, Attribute>)
    .filter(([name]) => !NOT_VARIED.includes(name))
    .map(([name, { type, description, enum: choices = [] }]) => ({
      name: name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`),
      description,
      values: type === 'boolean' ? ['true', 'false'] : choices,
    }))
    .sort((a, b) => a.name.localeCompare(b.name));
}
