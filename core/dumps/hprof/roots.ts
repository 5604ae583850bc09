import { EdgeRole, NodeFlag } from '../dump';
import { bootClass, type JavaClass } from './classes';
import { ItemTag, ROOTS, sourceName } from './format';
import type { Graph } from './graph';
import type { Root, Survey } from './survey';

/** Where the JDK keeps its application and platform loaders, since Java 9. */
const [LOADERS_CLASS, LOADER_FIELDS] = ['jdk.internal.loader.ClassLoaders', ['APP_LOADER', 'PLATFORM_LOADER']];
/** A hidden class, such as a lambda's, may be unloaded before its loader is. Its name ends with an address. */
const HIDDEN_CLASS = /[+.](0x[\da-f]+|\d+)(\[\])*$/;

/** A stack frame that holds objects. It becomes a node, so that a path can start with the method's name. */
interface HoldingFrame {
  readonly name: string;
  /** The id of its Thread, or null. */
  readonly thread: bigint;
  readonly locals: Root[];
}

const isLocal = ({ tag }: Root): boolean => tag === ItemTag.JavaFrame || tag === ItemTag.JniLocal;

export function holdingFrames(survey: Survey): HoldingFrame[] {
  const threads = new Map(survey.roots.filter(({ tag }) => tag === ItemTag.Thread).map((root) => [root.thread, root]));
  const frames = new Map<string, HoldingFrame>();
  for (const local of survey.roots.filter(isLocal)) {
    const key = `${local.thread} ${local.detail}`;
    const thread = threads.get(local.thread);
    if (!frames.has(key)) {
      const id = thread && survey.traces.get(thread.detail)?.[local.detail];
      frames.set(key, { name: nameOfFrame(survey, id), thread: thread?.object ?? 0n, locals: [] });
    }
    frames.get(key)!.locals.push(local);
  }
  return [...frames.values()];
}

function nameOfFrame(survey: Survey, id: bigint | undefined): string {
  const frame = id === undefined ? undefined : survey.frames.get(id);
  if (!frame) return 'a frame that the dump does not name';
  const owner = sourceName(survey.symbol(survey.classSymbols.get(frame.classSerial)) ?? '?');
  const file = survey.symbol(frame.file) ?? '';
  return `${owner}.${survey.symbol(frame.method) ?? '?'}(${file}${file && frame.line > 0 ? `:${frame.line}` : ''})`;
}

/**
 * The root's edges, each named by its reason. Besides the roots that the file lists, the classes of the JVM's built-in
 * loaders are roots: it never unloads them.
 */
export function addRoot(graph: Graph, survey: Survey, classes: readonly JavaClass[], frameCount: number): void {
  graph.begin(graph.label('(roots)'), 0, NodeFlag.Synthetic);
  const seen = new Set<bigint>();
  const add = (object: bigint, reason: string): void => {
    if (!seen.has(object)) graph.addNamed(object, EdgeRole.Internal, reason);
    seen.add(object);
  };
  const holder = bootClass(classes, LOADERS_CLASS);
  const loaders = new Set([0n, ...LOADER_FIELDS.map((field) => holder?.statics.get(field))]);
  for (const { name, record } of classes) {
    if (loaders.has(record.loader) && !HIDDEN_CLASS.test(name)) add(record.id, 'a class that is never unloaded');
  }
  for (const root of survey.roots) if (!isLocal(root)) add(root.object, ROOTS.get(root.tag)!.reason);
  const reason = graph.names.indexOf(ROOTS.get(ItemTag.JavaFrame)!.reason);
  for (let frame = frameCount; frame > 0; frame--) graph.addEdge(graph.nodeCount - frame, EdgeRole.Internal, reason);
}

export function addFrames(graph: Graph, frames: readonly HoldingFrame[]): void {
  for (const { name, locals } of frames) {
    graph.begin(graph.label('(stack frame)', name), 0, NodeFlag.Synthetic);
    for (const { tag, object } of locals) {
      // The format has no names for locals.
      if (tag === ItemTag.JavaFrame) graph.addNamed(object, EdgeRole.Variable, '(local)');
      else graph.addNamed(object, EdgeRole.Internal, 'JNI local reference');
    }
  }
}
