import type { DumpObject, ObjectKind } from '../../../protocol/dump';
import { ROOT_NODE } from '../../graph/object-graph';
import type { Analysis } from '../analysis';
import { UNREACHED } from '../distances';
import { type Dump, nameOfNode, NodeFlag } from '../dump';
import { idOfNode } from '../node-ids';

const MAX_NAME = 200;
const MAX_LABEL = 60;

export function shorten(text: string, limit = MAX_LABEL): string {
  return text.length <= limit ? text : `${text.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

export function kindOf({ nodeFlags }: Dump, node: number): ObjectKind {
  const flags = nodeFlags[node];
  if (node === ROOT_NODE || flags & NodeFlag.Synthetic) return 'root';
  if (flags & NodeFlag.Internal) return 'internal';
  if (flags & NodeFlag.Text) return 'string';
  return flags & NodeFlag.Function ? 'function' : 'object';
}

export function classNameOf(dump: Dump, node: number): string {
  return dump.classNames[dump.nodeClass[node]];
}

export function labelOf(dump: Dump, node: number, name = nameOfNode(dump, node)): string {
  if (node === ROOT_NODE) return '(roots)';
  const [kind, className] = [kindOf(dump, node), classNameOf(dump, node)];
  // A dump that lacks a string's text or a function's name gives the class's name in its place.
  if (name === className) return shorten(name, MAX_NAME);
  if (kind === 'string') return `"${shorten(name)}"`;
  if (kind === 'function') return `${shorten(name) || '(anonymous)'}()`;
  return shorten(name || className, 2 * MAX_LABEL);
}

export function fileIdOf(dump: Dump, node: number): string {
  return idOfNode(dump, node).replace(/^(?!0x)/, '@');
}

export function objectOf({ dump, retainedSize, distance }: Analysis, node: number): DumpObject {
  const name = nameOfNode(dump, node);
  return {
    id: String(node),
    fileId: fileIdOf(dump, node),
    name: shorten(name || classNameOf(dump, node), MAX_NAME),
    label: labelOf(dump, node, name),
    kind: kindOf(dump, node),
    classId: String(dump.nodeClass[node]),
    className: classNameOf(dump, node),
    shallowSize: dump.shallowSize[node],
    retainedSize: retainedSize[node],
    ...(distance[node] !== UNREACHED && { distance: distance[node] }),
    ...((dump.nodeFlags[node] & NodeFlag.Detached) !== 0 && { detached: true }),
  };
}
