import { EdgeRole } from '../dump';
import type { Snapshot } from './tables';

/** As much of a string as V8 itself records. */
const MAX_TEXT = 1024;
/** Bounds the walk of a rope, which may be a million deep, or in a damaged file a cycle. */
const MAX_PARTS = 4096;
const MAX_PROPERTIES = 4;

/** The text of a concatenated string, and the first properties of a plain object, whose own names say nothing. */
export function describeNode(snapshot: Snapshot, node: number): string | undefined {
  const { nodeType, typeNames, nodeName, strings } = snapshot;
  const type = typeNames[nodeType[node]];
  if (type === 'concatenated string') return joinRope(snapshot, node);
  if (type !== 'object') return undefined;
  const name = strings.at(nodeName[node])!;
  return name === 'Object' ? listProperties(snapshot, node) : withoutEmptyTag(name);
}

/** The inspector puts a page's address after the name of a global object, and in Node there is none. */
export function withoutEmptyTag(name: string): string {
  return name.replace(/ \/ $/, '');
}

function joinRope(snapshot: Snapshot, rope: number): string | undefined {
  const { firstEdge, edgeTarget, edgeRole, edgeName, nodeType, typeNames, nodeName, strings } = snapshot;
  const pending = [rope];
  let text = '';
  for (let parts = 0; pending.length > 0 && text.length < MAX_TEXT && parts < MAX_PARTS; parts++) {
    const node = pending.pop()!;
    const type = typeNames[nodeType[node]];
    if (type !== 'concatenated string') {
      // A slice does not say which part of its parent it is.
      text += type === 'string' ? strings.at(nodeName[node]) : '…';
      continue;
    }
    for (const half of ['second', 'first']) {
      for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
        if (edgeRole[edge] !== EdgeRole.Internal || strings.at(edgeName[edge]) !== half) continue;
        pending.push(edgeTarget[edge]);
        break;
      }
    }
  }
  if (text === '') return undefined;
  return pending.length > 0 || text.length > MAX_TEXT ? `${text.slice(0, MAX_TEXT)}…` : text;
}

function listProperties({ firstEdge, edgeRole, edgeName, strings }: Snapshot, node: number): string | undefined {
  const names: string[] = [];
  for (let edge = firstEdge[node]; edge < firstEdge[node + 1] && names.length <= MAX_PROPERTIES; edge++) {
    if (edgeRole[edge] !== EdgeRole.Property) continue;
    const name = strings.at(edgeName[edge])!;
    if (name !== '__proto__') names.push(names.length < MAX_PROPERTIES ? name : '…');
  }
  return names.length > 0 ? `{${names.join(', ')}}` : undefined;
}
