import type { Decoded, LayoutList } from '../../protocol/decode';
import { foldName, OptionError } from '../options/option';
import { readPastedWords } from './pasted-words';
import { COLLECTORS } from '../collectors/registry';
import { decodeAs } from '../collectors/word-layout';

const LAYOUTS = COLLECTORS.flatMap(({ wordLayouts = [] }) => wordLayouts);

export function listLayouts(): LayoutList {
  return LAYOUTS.map(({ name, description, upstream }) => ({ name, description, upstream }));
}

/** Throws an OptionError if there is no such layout, or no word in the text. */
export function decodeText(layoutName: string | undefined, readText: () => string): Decoded {
  const layout = LAYOUTS.find(({ name }) => foldName(name) === foldName(layoutName ?? ''));
  if (layout === undefined) {
    const problem =
      layoutName === undefined ? 'say with --as what kind of word this is' : `unknown layout "${layoutName}"`;
    throw new OptionError(`${problem}; the layouts are ${LAYOUTS.map(({ name }) => name).join(', ')}`);
  }
  const words = readPastedWords(readText()).map(({ label, value }) => ({ label, ...decodeAs(layout, value) }));
  return { layout: layout.name, words };
}
