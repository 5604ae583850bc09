import * as v from 'valibot';
import { checkCount, DumpError, type DumpInput } from '../reader';

/** Types are kept in a byte each. */
const MAX_NAMES = 256;

const names = v.pipe(v.array(v.string()), v.maxLength(MAX_NAMES));
const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const Header = v.object({
  meta: v.object({
    node_fields: names,
    node_types: v.array(v.unknown()),
    edge_fields: names,
    edge_types: v.array(v.unknown()),
  }),
  node_count: count,
  edge_count: count,
  tricolor: v.optional(v.object({ version: v.literal(1), underDebugger: v.boolean() })),
});

interface Table<Field extends string> {
  readonly count: number;
  /** How many numbers make a row. */
  readonly width: number;
  readonly column: Readonly<Record<Field, number>>;
  readonly typeNames: readonly string[];
}

const NODE_FIELDS = ['type', 'name', 'id', 'self_size', 'edge_count'] as const;
const EDGE_FIELDS = ['type', 'name_or_index', 'to_node'] as const;

/** How a snapshot says that it is laid out. Both the fields and the types vary with V8's version. */
export interface Layout {
  readonly nodes: Table<(typeof NODE_FIELDS)[number]>;
  readonly edges: Table<(typeof EDGE_FIELDS)[number]>;
  /** The nodes' column, or -1. */
  readonly detachedness: number;
  /** Tricolor took it in a paused program, and added a note to the header. */
  readonly underDebugger: boolean;
}

/** `value` is the member "snapshot", which starts at `offset`. */
export function layoutOf(value: unknown, input: DumpInput, offset: number): Layout {
  const parsed = v.safeParse(Header, value);
  if (!parsed.success) {
    const path = ['snapshot', v.getDotPath(parsed.issues[0])].filter(Boolean).join('.');
    throw new DumpError(`"${path}" is missing, or not as in a V8 heap snapshot`, offset);
  }
  const { meta, node_count, edge_count } = parsed.output;
  if (node_count === 0) throw new DumpError('the snapshot has no nodes, not even a root', offset);

  const table = <Field extends string>(of: 'node' | 'edge', needed: readonly Field[], count: number): Table<Field> => {
    const fields = meta[`${of}_fields`];
    const missing = needed.find((field) => !fields.includes(field));
    if (missing) throw new DumpError(`"snapshot.meta.${of}_fields" lacks "${missing}"`, offset);
    const typeNames = meta[`${of}_types`][fields.indexOf('type')];
    if (!v.is(names, typeNames)) throw new DumpError(`"snapshot.meta.${of}_types" does not list the types`, offset);
    // Each number takes at least a digit and a comma.
    checkCount(input, count, 2 * fields.length, `${of}s`, offset);
    const column = Object.fromEntries(needed.map((field) => [field, fields.indexOf(field)])) as Record<Field, number>;
    return { count, width: fields.length, column, typeNames };
  };
  return {
    nodes: table('node', NODE_FIELDS, node_count),
    edges: table('edge', EDGE_FIELDS, edge_count),
    detachedness: meta.node_fields.indexOf('detachedness'),
    underDebugger: parsed.output.tricolor?.underDebugger ?? false,
  };
}
