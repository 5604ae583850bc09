// The answer to `why EXPR`, as text.
import { hex } from '../../../../core/heap/address';
import type { Liveness, Verdict } from '../../../../protocol/heap';
import type { Stop } from '../stop';
import { isCleared, type Target } from './targets';

export function explainTarget({ inspector }: Stop, target: Target): string {
  const { cell, address, freedId, handle } = target;
  const lines: string[] = [];
  if (freedId !== undefined) lines.push(`#${freedId} is dead: it has been freed. What follows is about its old cell.`);
  if (handle) lines.push(isCleared(target) ? `${handle.label} has been cleared.` : `The referent of ${handle.label}:`);
  if (cell === undefined) return [...lines, ...verdictLines(hex(address), inspector.view.explain(address))].join('\n');

  const liveness = inspector.liveness(cell.address);
  const { verdict, difference, allocatedAt } = liveness;
  lines.push(
    ...verdictLines(`${liveness.cell.object ?? 'The cell'} at ${hex(cell.address)}`, verdict),
    pathLine(liveness),
  );
  if (difference) lines.push(`${difference.title}: ${difference.text}`);
  if (allocatedAt) lines.push(`Allocated at ${allocatedAt.path}:${allocatedAt.line}:${allocatedAt.column}`);
  return lines.join('\n');
}

function verdictLines(subject: string, { brief, reason, tests, caveats, provisional }: Verdict): string[] {
  return [
    `${subject} · ${brief}${provisional ? ' (provisional)' : ''}`,
    reason,
    ...tests.map(
      ({ question, answer, values }, index) =>
        `  ${index + 1}. ${question} ${answer ? 'yes' : 'no'}${values && ` (${values})`}`,
    ),
    ...caveats,
  ];
}

function pathLine({ reachable, path }: Liveness): string {
  const links = path.map(({ via, object, skipped }) => `${skipped ? `(${skipped} more) ` : ''}${via} → ${object}`);
  if (reachable) return `Reachable: ${links.join(', ')}`;
  return links.length > 0 ? `Unreachable, except by: ${links.join(', ')}` : 'Unreachable from every root.';
}
