import { formatBytes } from '../../../core/heap/address';
import type { Cut, CutSet, DumpObject, PathGroup, PathGroups, RetainingPath } from '../../../protocol/dump';
import { formatCount, plural } from '../../../protocol/format';
import { inColumns } from '../../cli/columns';
import type { CheckedLimit } from './growth-limits';
import type { Growth, Report } from './report';

const MAX_REFERENCES = 10;

const signed = (value: number, format: (value: number) => string): string =>
  `${value < 0 ? '-' : '+'}${format(Math.abs(value))}`;
const indented = (lines: readonly string[]): string[] => lines.map((line) => line && `  ${line}`);
const idOf = ({ kind, fileId }: DumpObject, gap = ' '): string => (kind === 'root' ? '' : gap + fileId);
const named = (object: DumpObject): string => object.label + idOf(object);

/** The lines may hold any character that the dump has. */
export function reportLines(report: Report, paths: readonly string[]): string[] {
  const { title, nodeCount, edgeCount, totalSize, capabilities, why, cut, found, growth } = report;
  const size = `${capabilities.exactSizes ? '' : 'about '}${formatBytes(totalSize)}`;
  const answers = [
    growth && growthLines(growth),
    found && [`${plural(found.total, 'object')} found for "${found.text}"`, ...objectTable(found.objects)],
    why && whyLines(why),
    cut && cutLines(cut),
  ].filter((lines) => lines !== undefined);
  const sections = [
    [`${paths.at(-1)}: ${title}, ${size} in ${plural(nodeCount, 'node')} and ${plural(edgeCount, 'edge')}`],
    ...(answers.length > 0 ? answers : summarySections(report)),
    growth?.limits.map(limitLine) ?? [],
  ];
  return sections.filter(({ length }) => length > 0).flatMap((lines, at) => (at === 0 ? lines : ['', ...lines]));
}

/** Every column but the last is of figures. */
function table(heading: readonly string[], rows: readonly (readonly string[])[]): string[] {
  if (rows.length === 0) return [];
  return indented(inColumns([heading, ...rows], (column) => column < heading.length - 1));
}

function objectTable(objects: readonly DumpObject[]): string[] {
  return table(
    ['retained', 'shallow', 'id', 'object'],
    objects.map((row) => [formatBytes(row.retainedSize), formatBytes(row.shallowSize), row.fileId, row.label]),
  );
}

function summarySections({ classes, top, caveats }: Report): string[][] {
  const classTable = table(
    ['retained', 'shallow', 'count', 'class'],
    classes.map((row) => [
      formatBytes(row.retainedSize),
      formatBytes(row.shallowSize),
      formatCount(row.count),
      row.name,
    ]),
  );
  return [
    classes.length > 0 ? ['Largest classes', ...classTable] : [],
    top.length > 0 ? ['Largest objects', ...objectTable(top)] : [],
    [...caveats],
    ['Next: --why CLASS_OR_ID shows what keeps it alive, and --cut CLASS_OR_ID what would free it.'],
  ];
}

function stepLines({ steps }: RetainingPath): string[] {
  return indented(steps.map(({ sentence, object }) => `${sentence}${idOf(object, '  ')}`));
}

function whyLines(why: NonNullable<Report['why']>): string[] {
  if ('object' in why) {
    const heading = `${named(why.object)} retains ${formatBytes(why.object.retainedSize)}.`;
    if (why.paths.length === 0) return [`${heading} ${why.summary}`];
    return [
      `${heading} It is kept alive by:`,
      ...indented(why.paths.flatMap((path) => ['', path.text, ...stepLines(path)])),
    ];
  }
  const { name, count, retainedSize } = why.class;
  const groups = why.groups.flatMap((group) => [
    '',
    `${why.sampled ? 'about ' : ''}${formatCount(group.count)}${heldBy(group)}`,
    ...(group.path ? stepLines(group.path) : [`  such as ${named(group.example)}`]),
  ]);
  const heading = `${name}: ${plural(count, 'instance')}, retaining ${formatBytes(retainedSize)}. By shortest path:`;
  return [heading, ...indented([...groups, ...restLines(why).flatMap((line) => ['', line])])];
}

function heldBy({ path, text }: PathGroup): string {
  return path ? ` by ${text}` : `: ${text}`;
}

function restLines({ rest, sampled }: PathGroups): string[] {
  return [
    ...(rest.count > 0 ? [`${formatCount(rest.count)} by other paths`] : []),
    ...(sampled ? [`(estimated from a sample of ${formatCount(sampled)})`] : []),
  ];
}

function cutLines(cut: Cut): string[] {
  const { summary, direct, freedClasses, notes } = cut;
  const freed = table(
    ['freed', 'count', 'class'],
    freedClasses.slice(0, 5).map(({ name, count, bytes }) => [formatBytes(bytes), formatCount(count), name]),
  );
  const instead = direct && [
    '',
    `Or clear the ${plural(direct.size, 'nearest reference')}, which frees only ${formatBytes(direct.freed.bytes)}:`,
    ...referenceLines(direct, 3),
  ];
  return [
    summary,
    ...referenceLines(cut, MAX_REFERENCES),
    ...(freed.length > 0 ? ['', ...freed] : []),
    ...(instead ?? []),
    ...notes,
  ];
}

function referenceLines({ references, size }: CutSet, limit: number): string[] {
  const lines = references
    .slice(0, limit)
    .flatMap(({ sentence, holder, holderPath, via, target }) => [
      sentence + idOf(holder),
      `  ${holderPath} → ${via}, which holds ${named(target)}`,
    ]);
  return indented(size > limit ? [...lines, `and ${formatCount(size - limit)} more`] : lines);
}

function growthLines({ totals, change, classes, unlisted, notes }: Growth): string[] {
  const sizes = totals.map(({ bytes }) => formatBytes(bytes)).join(' → ');
  const heading = `The heap went ${sizes}: ${signed(change.bytes, formatBytes)}, ${signed(change.count, formatCount)} objects.`;
  const rows = classes.map(({ name, amounts, change, steady }) => [
    signed(change.bytes, formatBytes),
    signed(change.count, formatCount),
    amounts.map(({ count }) => formatCount(count)).join(' → '),
    steady && amounts.length > 2 ? `${name} (grew each time)` : name,
  ]);
  const holders = classes.flatMap(({ name, paths }) => {
    if (!paths || paths.groups.length === 0) return [];
    const groups = paths.groups.map(
      (group) => `${signed(group.count, formatCount)} (${signed(group.bytes, formatBytes)})${heldBy(group)}`,
    );
    return ['', name, ...indented([...groups, ...restLines(paths)])];
  });
  const more =
    unlisted > 0 ? [`  and ${formatCount(unlisted)} more that grew; --top ${classes.length + unlisted} lists all`] : [];
  return [heading, ...notes, ...table(['size', 'count', 'instances', 'class'], rows), ...more, ...holders];
}

function limitLine({ className, most, growth, exceeded, absent }: CheckedLimit): string {
  const format = className === undefined ? formatBytes : (count: number): string => plural(count, 'instance');
  if (absent) return `ok: neither the first dump nor the last has an instance of ${className}; check the name`;
  const verdict = exceeded ? 'FAILED' : 'ok';
  return `${verdict}: ${className ?? 'the heap'} changed by ${signed(growth, format)}, and may grow by ${format(most)}`;
}
