import { NO_NODE } from '../../graph/object-graph';
import type { Analysis } from '../analysis';
import { EdgeRole, nameOfEdge, NodeFlag } from '../dump';
import {
  type Dialect,
  element,
  isProgramSlot,
  type Link,
  LOCAL_VARIABLE,
  MAP_KEY,
  mapValue,
  SET_MEMBER,
  type Words,
} from './dialect';
import { classNameOf, labelOf, shorten } from './objects';

/** The nodes and tables of the JDK's collections. */
const COLLECTION_PART =
  /^java\.(util\.(concurrent\.)?\w+\$(Node|Entry|TreeNode|TreeBin|Index)|lang\.ThreadLocal\$ThreadLocalMap(\$Entry)?)(\[\])?$/;
/** The collections that keep their elements in an Object[] of their own. */
const ARRAY_BACKED =
  /^java\.util\.(concurrent\.)?(ArrayList|Vector|Stack|ArrayDeque|PriorityQueue|CopyOnWriteArrayList|ArrayBlockingQueue|PriorityBlockingQueue|IdentityHashMap|ImmutableCollections\$\w+N)$/;
/** Those whose arrays have keys and values by turns. */
const PAIRED = /(IdentityHashMap|\$MapN)$/;
const IMMUTABLE = /^java\.util\.ImmutableCollections\$/;
const LAMBDA = /\$\$Lambda\b/;
const INDEXED = /(ListN?|Vector|Stack)$/;
const MAP_BACKED_SET = /^java\.util\.(HashSet|LinkedHashSet|TreeSet)$/;
/** The classes whose fields a program cannot set: the JDK's, and lambdas. */
const SEALED = /^(class )?(java|javax|jdk|sun|com\.sun)\.(?!util\.concurrent\.atomic\.).*[^\]]$|\$\$Lambda/;

const MEMBER: Words = { via: 'element', where: 'as an element', action: 'remove this element from' };
const THREAD_LOCAL: Words = {
  via: 'thread-local value',
  where: 'as the value of a ThreadLocal',
  action: 'call remove() on the ThreadLocal in',
};
const STALE_THREAD_LOCAL: Words = {
  ...THREAD_LOCAL,
  where: 'as the value of a ThreadLocal that has itself been collected',
  action: 'call remove() before dropping the ThreadLocal, or end',
};
/** How deep in a bucket or a list a node is, is chance. */
const OWN_PART: Words = { via: '(internal)', where: 'among its own nodes and tables' };
const CAPTURED: Words = { via: 'captured variable', where: 'in a variable that the lambda captured' };
/** By the name that the reader gives to a referent's edge. */
const LINGERING = new Map([
  ['referent (soft)', 'A soft reference keeps it until the collector clears that, at the latest when memory runs out.'],
  ['referent (final)', 'It stays until its finalizer has run.'],
]);

export function javaDialect(analysis: Analysis): Dialect {
  const { dump, dominator, retainers } = analysis;
  const classesLike = (pattern: RegExp): boolean[] => dump.classNames.map((name) => pattern.test(name));
  const [isPart, isArrayBacked, isSet] = [COLLECTION_PART, ARRAY_BACKED, MAP_BACKED_SET].map(classesLike);
  const [isObjectArray, isMap] = [/^java\.lang\.Object\[\]$/, /^java\.util\.(Linked)?(Hash|Tree)Map$/].map(classesLike);
  const [isSealed, isClass] = [SEALED, /^java\.lang\.Class$/].map(classesLike);
  const [isImmutable, isLambda] = [IMMUTABLE, LAMBDA].map(classesLike);
  const { nodeClass, nodeFlags } = dump;

  const isPlumbing = (node: number): boolean =>
    (nodeFlags[node] & NodeFlag.Internal) !== 0 ||
    isPart[nodeClass[node]] ||
    (isObjectArray[nodeClass[node]] && isArrayBacked[nodeClass[dominator[node]]]) ||
    (isMap[nodeClass[node]] && isSet[nodeClass[dominator[node]]]);

  const field = (node: number, name: string): number => {
    for (let edge = dump.firstEdge[node]; edge < dump.firstEdge[node + 1]; edge++) {
      if (nameOfEdge(dump, edge) === name) return dump.edgeTarget[edge];
    }
    return NO_NODE;
  };

  const canClear = (holder: number, edge: number): boolean => {
    const target = dump.edgeTarget[edge];
    if (!isProgramSlot(dump, edge) || isPlumbing(target) || isClass[nodeClass[target]]) return false;
    if (nodeFlags[holder] & NodeFlag.Synthetic) return dump.edgeRole[edge] === EdgeRole.Variable;
    if (isPlumbing(holder)) return !isImmutable[nodeClass[dominator[holder]]];
    // An array is as private as the object that it belongs to.
    const owner = dump.edgeRole[edge] === EdgeRole.Element ? dominator[holder] : holder;
    return isClass[nodeClass[owner]] ? !SEALED.test(labelOf(dump, owner)) : !isSealed[nodeClass[owner]];
  };

  /** The static field that has the object, such as `Server.CONTEXT`. */
  const staticFieldFor = (node: number): string | undefined => {
    for (let entry = retainers.first[node]; entry < retainers.first[node + 1]; entry++) {
      const [holder, edge] = [retainers.holder[entry], retainers.edge[entry]];
      if (!isClass[nodeClass[holder]] || dump.edgeRole[edge] !== EdgeRole.Property) continue;
      return `${labelOf(dump, holder).replace(/^class /, '')}.${shorten(nameOfEdge(dump, edge))}`;
    }
    return undefined;
  };

  const threadLocal = (entry: number): Words => {
    const key = field(entry, 'referent (weak)');
    if (key === NO_NODE) return STALE_THREAD_LOCAL;
    const name = staticFieldFor(key);
    if (name === undefined) return THREAD_LOCAL;
    return { ...THREAD_LOCAL, where: `as the value of the ThreadLocal ${name}`, action: `call ${name}.remove() in` };
  };

  const word = (link: Link): Words | undefined => {
    const [first, last] = [link[0], link.at(-1)!];
    const name = nameOfEdge(dump, last.edge);
    if (dump.edgeRole[last.edge] === EdgeRole.Variable) return LOCAL_VARIABLE;
    if (dump.edgeRole[last.edge] === EdgeRole.Property && link.length === 1) {
      if (isLambda[nodeClass[first.holder]]) return CAPTURED;
      const noun = `${isClass[nodeClass[first.holder]] ? 'static ' : ''}field ${shorten(name)}`;
      return { via: `.${shorten(name)}`, where: `in its ${noun}`, action: `clear the ${noun} of` };
    }
    if (link.length === 1 || !isProgramSlot(dump, last.edge)) return undefined;
    if (isPlumbing(dump.edgeTarget[last.edge])) return OWN_PART;
    if (dump.edgeRole[last.edge] === EdgeRole.Element) {
      const owner = classNameOf(dump, first.holder);
      if (PAIRED.test(owner)) return Number(name) % 2 === 0 ? MAP_KEY : mapValue(undefined);
      return INDEXED.test(owner) ? element(name) : MEMBER;
    }
    if (name === 'key') return isSet[nodeClass[first.holder]] ? SET_MEMBER : MAP_KEY;
    if (name === 'item') return MEMBER;
    if (name !== 'value' && name !== 'val') return undefined;
    if (classNameOf(dump, last.holder).includes('ThreadLocal')) return threadLocal(last.holder);
    const key = Math.max(field(last.holder, 'key'), field(last.holder, 'referent (weak)'));
    return mapValue(key === NO_NODE ? undefined : labelOf(dump, key));
  };

  const rootReason = (edge: number): string => {
    const [root, reason] = [dump.edgeTarget[edge], nameOfEdge(dump, edge)];
    const name = reason.endsWith('live thread') ? field(root, 'name') : NO_NODE;
    return name !== NO_NODE && nodeFlags[name] & NodeFlag.Text ? `${reason}, ${labelOf(dump, name)}` : reason;
  };

  return {
    ...{ isPlumbing, canClear, word, rootReason },
    isMirror: () => false,
    isLandmark: (node) => isClass[nodeClass[node]],
    lingering: (edge) => LINGERING.get(nameOfEdge(dump, edge)),
    weakReferences: 'soft, weak, final or phantom references',
  };
}
