import { EdgeKind } from '../../graph/object-graph';
import type { Names } from '../names';
import { DumpError } from '../reader';
import { hex, sourceName, valueSizes, ValueType } from './format';
import type { Survey } from './survey';
import type { ClassRecord, Field } from './walk';

const REFERENCE = 'java.lang.ref.Reference';
/** The format has no weak references: the strength of `referent` comes from the subclass. */
const STRENGTHS = new Map([
  ['java.lang.ref.SoftReference', 'soft'],
  ['java.lang.ref.WeakReference', 'weak'],
  ['java.lang.ref.FinalReference', 'final'],
  ['java.lang.ref.PhantomReference', 'phantom'],
]);

interface Slot {
  readonly name: string;
  readonly type: ValueType;
  /** Among the values of its own class. */
  readonly offset: number;
}

interface ReferenceSlot {
  readonly offset: number;
  /** An index into the names. */
  readonly name: number;
  readonly kind: EdgeKind;
}

/** An instance's values are those of its own class, and then those of each superclass in turn. */
export interface Layer {
  readonly references: readonly ReferenceSlot[];
  readonly bytes: number;
  /** The next that has any fields. */
  readonly next?: Layer;
}

export interface JavaClass {
  readonly record: ClassRecord;
  readonly name: string;
  readonly slots: readonly Slot[];
  readonly statics: ReadonlyMap<string, bigint>;
  readonly layer: Layer;
  /** With what it inherits: the bytes of an instance's values in the file, and how many of those are references. */
  readonly valueBytes: number;
  readonly referenceCount: number;
}

export function fieldName(survey: Survey, { name }: Field): string {
  return survey.symbol(name) ?? `(unnamed field ${hex(name)})`;
}

/** In the file's order. */
export function resolveClasses(survey: Survey, names: Names): JavaClass[] {
  const resolved = new Map<bigint, JavaClass>();
  for (const first of survey.classes.values()) {
    const unresolved = new Set<ClassRecord>();
    for (let record: ClassRecord | undefined = first; record && !resolved.has(record.id);) {
      const { id, superclass, offset }: ClassRecord = record;
      if (unresolved.has(record)) throw new DumpError(`the class ${hex(id)} inherits from itself`, offset);
      unresolved.add(record);
      record = superclass === 0n ? undefined : survey.classes.get(superclass);
      if (!record && superclass !== 0n) {
        throw new DumpError(`the dump lacks ${hex(superclass)}, the superclass of ${hex(id)}`, offset);
      }
    }
    for (const record of [...unresolved].reverse()) {
      const parent = record.superclass === 0n ? undefined : resolved.get(record.superclass);
      resolved.set(record.id, resolve(survey, names, record, parent));
    }
  }
  return [...survey.classes.keys()].map((id) => resolved.get(id)!);
}

function resolve(survey: Survey, names: Names, record: ClassRecord, parent: JavaClass | undefined): JavaClass {
  const name = sourceName(survey.symbol(survey.classSymbols.get(record.id)) ?? `(unnamed class ${hex(record.id)})`);
  const sizes = valueSizes(survey.idSize);
  let bytes = 0;
  const slots = record.fields.map((field): Slot => {
    bytes += sizes[field.type];
    return { name: fieldName(survey, field), type: field.type, offset: bytes - sizes[field.type] };
  });
  const references = slots
    .filter(({ type }) => type === ValueType.Object)
    .map((slot): ReferenceSlot => {
      // `discovered` links the collector's own lists of references.
      const isWeak = name === REFERENCE && (slot.name === 'referent' || slot.name === 'discovered');
      return { offset: slot.offset, name: names.indexOf(slot.name), kind: isWeak ? EdgeKind.Weak : EdgeKind.Strong };
    });
  let inherited = parent?.layer;
  if (inherited && parent?.name === REFERENCE && STRENGTHS.has(name)) {
    const [plain, telling] = ['referent', `referent (${STRENGTHS.get(name)})`].map((text) => names.indexOf(text));
    const renamed = inherited.references.map((slot) => (slot.name === plain ? { ...slot, name: telling } : slot));
    inherited = { ...inherited, references: renamed };
  }
  return {
    ...{ record, name, slots },
    statics: new Map(record.statics.map((field) => [fieldName(survey, field), field.value])),
    layer: bytes === 0 && inherited ? inherited : { references, bytes, next: inherited },
    valueBytes: bytes + (parent?.valueBytes ?? 0),
    referenceCount: references.length + (parent?.referenceCount ?? 0),
  };
}

/** One of the JDK's own, which no other loader's class of that name can pass for. */
export function bootClass(classes: readonly JavaClass[], name: string): JavaClass | undefined {
  return classes.find((each) => each.name === name && each.record.loader === 0n);
}
