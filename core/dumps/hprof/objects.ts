import { EdgeRole, NodeFlag } from '../dump';
import { DumpError } from '../reader';
import type { JavaClass, Layer } from './classes';
import { hex, PRIMITIVES, ValueType } from './format';
import type { Graph, Label } from './graph';
import type { Sizes } from './sizes';
import type { JavaStrings } from './strings';
import type { Visitor, Walk } from './walk';

/** The second pass: a node for each instance and array. The nodes of `classes` will follow them, from `firstClass` on. */
export function objectVisitor(
  walk: Walk,
  graph: Graph,
  { classes, firstClass }: { classes: readonly JavaClass[]; firstClass: number },
  sizes: Sizes,
  strings: JavaStrings,
): Visitor {
  const labels = classes.map(({ name }) => graph.label(name));
  const instanceSizes = classes.map((type) => sizes.ofInstance(type));
  const arrayLabels: Label[] = [];
  for (const { type, name } of PRIMITIVES) arrayLabels[type] = graph.label(`${name}[]`);
  const classEdge = graph.names.indexOf('class');
  let nextElement = 0;

  const classAt = (at: number): number => {
    const index = graph.ids.find(walk.low(at), walk.high(at)) - firstClass;
    if (index >= 0 && index < classes.length) return index;
    throw new DumpError(`an object is of the class ${hex(walk.id(at))}, which the dump lacks`, walk.offset);
  };

  return {
    instance(_at, typeAt, valuesAt, length) {
      const index = classAt(typeAt);
      const type = classes[index];
      if (length !== type.valueBytes) {
        const problem = `an object has ${length} bytes of values, but the fields of its class take ${type.valueBytes}`;
        throw new DumpError(problem, walk.offset);
      }
      const isString = type === strings.type;
      graph.begin(labels[index], instanceSizes[index], isString ? NodeFlag.Text : 0);
      let start = valuesAt;
      for (let layer: Layer | undefined = type.layer; layer; start += layer.bytes, layer = layer.next) {
        for (const { offset, name, kind } of layer.references) {
          graph.addReference(walk.low(start + offset), walk.high(start + offset), EdgeRole.Property, name, kind);
        }
      }
      graph.addEdge(firstClass + index, EdgeRole.Internal, classEdge);
      if (isString) strings.note(walk.bytes, valuesAt);
    },
    objectArray(_at, typeAt, length) {
      const index = classAt(typeAt);
      graph.begin(labels[index], sizes.ofArray(ValueType.Object, length));
      graph.addEdge(firstClass + index, EdgeRole.Internal, classEdge);
      nextElement = 0;
    },
    elements(at, count) {
      for (const end = nextElement + count; nextElement < end; at += walk.idSize) {
        graph.addReference(walk.low(at), walk.high(at), EdgeRole.Element, nextElement++);
      }
    },
    primitiveArray(_at, type, length) {
      graph.begin(arrayLabels[type], sizes.ofArray(type, length));
    },
  };
}
