import type { Report } from './report';

/** Ids that mean something only to a running viewer. */
const PRIVATE_KEYS = new Set(['id', 'fileId', 'classId', 'root']);

/** An object's `id` is the file's own: a number, or for an address, which may not fit one, a string in hexadecimal. */
export function reportJson(report: Report): string {
  return JSON.stringify(report, (_, value: unknown) => {
    if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
    const fields = Object.fromEntries(Object.entries(value).filter(([key]) => !PRIVATE_KEYS.has(key)));
    if (!('fileId' in value)) return fields;
    const id = String(value.fileId).replace(/^@/, '');
    return { id: id.startsWith('0x') || !Number.isSafeInteger(Number(id)) ? id : Number(id), ...fields };
  });
}
