import type { Ink, Mark } from '../../protocol/graph';

/** Each is dark enough to show on a printer that has only black. */
const PRINT_INKS: Readonly<Record<Ink, string>> = {
  white: '#ffffff',
  grey: '#b4b4b4',
  black: '#000000',
  paper: '#ffffff',
  text: '#000000',
  quiet: '#4a4a4a',
  changed: '#b34700',
  'state-free': '#8c8c8c',
  'state-allocated': '#000000',
  'state-newly-allocated': '#007a5a',
  'state-grey': '#000000',
  'state-marked': '#000000',
  'state-dead': '#bf4b00',
  'state-zapped': '#a34a80',
  'state-being-forwarded': '#7d7200',
  'state-forwarded': '#8a3fb5',
};

export const FONT = 'Menlo, Consolas, DejaVu Sans Mono, monospace';

/** XML 1.0 has no way to write most control characters. */
export function escapeXml(text: string): string {
  return text
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, '\ufffd')
    .replace(/[<>&"']/g, (found) => `&#${found.charCodeAt(0)};`);
}

/** With presentation attributes alone, which slide programs and PDF converters all read. */
export function toSvg({ tag, attributes, fill, stroke, text }: Mark): string {
  const all = { ...attributes, fill: fill ? PRINT_INKS[fill] : 'none', ...(stroke && { stroke: PRINT_INKS[stroke] }) };
  const written = Object.entries(all).map(([name, value]) => ` ${name}="${escapeXml(`${value}`)}"`);
  return `<${tag}${written.join('')}${text === undefined ? '/>' : `>${escapeXml(text)}</${tag}>`}`;
}
