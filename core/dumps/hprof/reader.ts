import { formatCount } from '../../../protocol/format';
import { type Dump, EdgeRole, NodeFlag } from '../dump';
import { ABSENT } from '../id-index';
import { joinStrings, Names } from '../names';
import { DumpError, type DumpInput, type DumpReader } from '../reader';
import { bootClass, fieldName, type JavaClass, resolveClasses } from './classes';
import { hex, ValueType } from './format';
import { Graph } from './graph';
import { objectVisitor } from './objects';
import { withOwnership } from './ownership';
import { addFrames, addRoot, holdingFrames } from './roots';
import { Sizes } from './sizes';
import { JavaStrings, MAX_CHARACTERS } from './strings';
import { Survey } from './survey';
import { Walk } from './walk';

const MAGIC = 'JAVA PROFILE ';
/** The edges that a class may have or be given besides those of its statics and constants. */
const EDGES_OF_CLASS = 5;

const CAVEATS = [
  'Ids are addresses, which change when the collector moves objects, so they mean nothing in another dump. There are no mark bits.',
  'The referent of a soft, weak, final or phantom reference counts as not held by it.',
  'HotSpot leaves out some of its own roots, and the instance fields of Class objects, such as their ClassValues. What only those hold has no path, like the garbage in a dump that was taken with -all.',
];

export const hprofReader: DumpReader = {
  title: 'an HPROF heap dump',
  recognizes: (head) => head.length > 3 && MAGIC.startsWith(head.slice(0, MAGIC.length)),
  read,
};

/** The nodes are the root, the instances and arrays in the file's order, the classes, and the stack frames. */
async function read(input: DumpInput): Promise<Dump> {
  const survey = await Survey.of(input, [0, 0.25]);
  const names = new Names();
  const classes = resolveClasses(survey, names);
  const frames = holdingFrames(survey);
  const firstClass = survey.ids.low.length;
  const graph = emptyGraph(survey, names, frames.length);
  const [sizes, javaStrings] = [new Sizes(survey, classes), new JavaStrings(graph, classes)];

  addRoot(graph, survey, classes, frames.length);
  const walk = new Walk(input, [0.25, 0.8]);
  await walk.run(objectVisitor(walk, graph, { classes, firstClass }, sizes, javaStrings));
  addClasses(graph, survey, classes, sizes);
  addFrames(graph, frames);
  const nameField = names.indexOf('name');
  const strings = joinStrings(names.list, await javaStrings.read(input, [0.8, 1]));

  const { nodeCount, nodeClass, nodeName, nodeFlags, shallowSize, firstEdge, edgeCount } = graph;
  const threadNames = frames.map(({ thread }) => {
    const node = graph.ids.findWhole(thread);
    const name = node === ABSENT ? ABSENT : graph.field(node, nameField);
    return name !== ABSENT && nodeFlags[name] & NodeFlag.Text ? strings.at(nodeName[name]) : undefined;
  });
  const stringContents = javaStrings.type !== undefined;
  const dump: Dump = {
    format: 'hprof',
    capabilities: { addresses: true, exactSizes: false, stableIds: false, weakEdges: true, stringContents },
    caveats: [sizes.caveat, ...CAVEATS, ...findings(graph, stringContents)],
    ...{ nodeCount, nodeClass, nodeName, nodeFlags, shallowSize, firstEdge, strings },
    ...{ classNames: graph.classNames.list, idLow: survey.ids.low.filled(), idHigh: survey.ids.high.filled() },
    edgeTarget: graph.edgeTarget.subarray(0, edgeCount),
    edgeKind: graph.edgeKind.subarray(0, edgeCount),
    edgeRole: graph.edgeRole.subarray(0, edgeCount),
    edgeName: graph.edgeName.subarray(0, edgeCount),
    describe: frameDescriber(frames, threadNames, nodeCount - frames.length),
  };
  return withOwnership(dump);
}

/** Apart from `read`, so that the dump does not keep what was needed only to read it. */
function frameDescriber(
  frames: readonly { readonly name: string }[],
  threadNames: readonly (string | undefined)[],
  firstFrame: number,
): Dump['describe'] {
  const names = frames.map(({ name }, at) => (threadNames[at] ? `${name} in thread "${threadNames[at]}"` : name));
  return (node) => (node < firstFrame ? undefined : names[node - firstFrame]);
}

function emptyGraph(survey: Survey, names: Names, frameCount: number): Graph {
  const { ids, roots } = survey;
  let edgeBound = survey.referenceBound + roots.length + frameCount;
  for (const { id, statics, constants } of survey.classes.values()) {
    ids.push(Number(id & 0xffffffffn), Number(id >> 32n));
    edgeBound += EDGES_OF_CLASS + statics.length + constants.length;
  }
  const index = ids.index();
  if (index.repeated !== ABSENT) {
    const id = (BigInt(ids.high.at(index.repeated)) << 32n) | BigInt(ids.low.at(index.repeated));
    throw new DumpError(id === 0n ? 'an object has the id 0, which is null' : `two objects have the id ${hex(id)}`);
  }
  for (let frame = 0; frame < frameCount; frame++) ids.push(0, 0);
  return new Graph(index, names, ids.low.length, edgeBound);
}

function addClasses(graph: Graph, survey: Survey, classes: readonly JavaClass[], sizes: Sizes): void {
  const classClass = bootClass(classes, 'java.lang.Class');
  for (const { name, record } of classes) {
    const statics = record.statics.map((field) => ({ ...field, name: fieldName(survey, field) }));
    // HotSpot gives what it holds for a class, such as <resolved_references>, as static fields.
    const isInvented = (field: { name: string }): boolean => field.name.startsWith('<');
    const types = statics.filter((field) => !isInvented(field)).map(({ type }) => type);
    graph.begin(graph.label('java.lang.Class', `class ${name}`), sizes.ofClass(types, classClass));
    for (const field of statics) {
      if (field.type !== ValueType.Object) continue;
      if (isInvented(field)) graph.addNamed(field.value, EdgeRole.Internal, field.name.replace(/^<|>$/g, ''));
      else graph.addNamed(field.value, EdgeRole.Property, field.name);
    }
    for (const constant of record.constants) graph.addNamed(constant, EdgeRole.Internal, 'constant pool');
    graph.addNamed(record.superclass, EdgeRole.Internal, 'superclass');
    graph.addNamed(record.loader, EdgeRole.Internal, 'class loader');
    graph.addNamed(record.signers, EdgeRole.Internal, 'signers');
    graph.addNamed(record.protectionDomain, EdgeRole.Internal, 'protection domain');
  }
}

function findings({ dangling }: Graph, hasTexts: boolean): string[] {
  const [most, count] = [MAX_CHARACTERS, dangling].map(formatCount);
  return [
    hasTexts
      ? `Only the first ${most} characters of each string are read.`
      : 'The text of strings is not read: this dump has no String class of the kind that Java has had since 7u6.',
    ...(dangling > 0 ? [`References to objects that the dump lacks are left out: there are ${count}.`] : []),
  ];
}
