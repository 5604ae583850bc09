// The format is that of JavaScriptCore's HeapSnapshotBuilder.cpp. It has no counts, and its edges name nodes by id.
import { Column } from '../column';
import type { Strings } from '../dump';
import { JsonScanner } from '../json/scanner';
import { DumpError, type DumpInput } from '../reader';

const MAX_UINT32 = 2 ** 32 - 1;
const VERSIONS: readonly unknown[] = [1, 2, 3];
const LISTS = ['nodeClassNames', 'edgeTypes', 'edgeNames', 'labels'] as const;

/** The fields that are kept of each row. A GCDebugging node ends with the address of the C++ object that it wraps. */
const NODE_FIELDS = ['id', 'size', 'class', 'flags'] as const;
const DEBUGGING_FIELDS = [...NODE_FIELDS, 'label', 'address', undefined] as const;
const EDGE_FIELDS = ['from', 'to', 'type', 'extra'] as const;
const ROOT_FIELDS = ['id', 'reason', 'reachability'] as const;
const WIDE_FIELDS: readonly unknown[] = ['size', 'address'];

type Table<Field extends string> = {
  readonly [Name in Field]: Name extends 'size' | 'address' ? Float64Array : Uint32Array;
};

/** A snapshot as its file has it. What only GCDebugging has is missing or empty in the other type. */
export interface Snapshot extends Readonly<Record<(typeof LISTS)[number], Strings>> {
  readonly isDebugging: boolean;
  readonly nodes: Table<(typeof NODE_FIELDS)[number]> & Partial<Table<'label' | 'address'>>;
  readonly edges: Table<(typeof EDGE_FIELDS)[number]>;
  readonly roots?: Table<(typeof ROOT_FIELDS)[number]>;
}

export async function readSnapshot(input: DumpInput): Promise<Snapshot> {
  const isDebugging = (await readType(input)) === 'GCDebugging';
  const json = new JsonScanner(input);
  const found: { -readonly [Key in keyof Snapshot]?: Snapshot[Key] } = {};
  for await (const key of json.members()) {
    const list = LISTS.find((name) => name === key);
    if (list) found[list] = await json.strings();
    else if (key === 'nodes') found.nodes = await readTable(json, 'node', isDebugging ? DEBUGGING_FIELDS : NODE_FIELDS);
    else if (key === 'edges') found.edges = await readTable(json, 'edge', EDGE_FIELDS);
    else if (key === 'roots' && isDebugging) found.roots = await readTable(json, 'root', ROOT_FIELDS);
  }
  if (!isDebugging) found.labels = [];
  const missing = (['nodes', 'edges', ...LISTS] as const).find((key) => !found[key]);
  if (missing) throw new DumpError(`the snapshot has no "${missing}"`, json.offset);
  return { ...found, isDebugging } as Snapshot;
}

/** A pass of its own, since the width of a node depends on it. It ends at once if the keys are in their usual order. */
async function readType(input: DumpInput): Promise<'Inspector' | 'GCDebugging'> {
  const json = new JsonScanner(input);
  let type: 'Inspector' | 'GCDebugging' | undefined;
  let hasVersion = false;
  for await (const key of json.members()) {
    if (key !== 'version' && key !== 'type') continue;
    const { offset } = json;
    const value = await json.smallValue();
    const refusal = (known: string): DumpError =>
      new DumpError(`the snapshot's ${key} is ${JSON.stringify(value).slice(0, 40)}, and not ${known}`, offset);
    if (key === 'version') {
      if (!VERSIONS.includes(value)) throw refusal('1, 2 or 3');
      hasVersion = true;
    } else if (value === 'Inspector' || value === 'GCDebugging') type = value;
    else throw refusal('"Inspector" or "GCDebugging"');
    if (hasVersion && type) break;
  }
  if (!hasVersion) throw new DumpError('the snapshot has no "version"', json.offset);
  return type ?? 'Inspector';
}

async function readTable<Field extends string>(
  json: JsonScanner,
  thing: string,
  fields: readonly (Field | undefined)[],
): Promise<Table<Field>> {
  const kept = fields.flatMap((field, at) => {
    const isWide = WIDE_FIELDS.includes(field);
    const column = new Column<Float64Array | Uint32Array>(isWide ? Float64Array : Uint32Array);
    return field ? [{ field, at, column, limit: isWide ? Number.MAX_SAFE_INTEGER : MAX_UINT32 }] : [];
  });
  const width = fields.length;
  const take = (values: Float64Array, count: number): void => {
    for (const { field, at, column, limit } of kept) {
      for (let place = at; place < count; place += width) {
        if (values[place] > limit) throw new DumpError(`the "${field}" of ${thing} ${column.length} is too large`);
        column.push(values[place]);
      }
    }
  };
  await json.rows(width, take, { hexStrings: kept.some(({ field }) => field === 'address') });
  return Object.fromEntries(kept.map(({ field, column }) => [field, column.filled()])) as Table<Field>;
}
