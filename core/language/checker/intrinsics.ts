import { type BuiltinId, BUILTINS } from '../builtins';
import type { ValueKind } from '../bytecode';
import type { Reporter } from '../reporter';
import type { Binding } from '../syntax/ast';

const INTRINSICS_CLASS = 'org.mmtk.harness.lang.Intrinsics';
const RUNTIME_PACKAGE = 'org.mmtk.harness.lang.runtime.';

const JAVA_METHOD_NAMES: Partial<Record<BuiltinId, string>> = {
  tid: 'threadId',
  setSeed: 'setRandomSeed',
  getWeakReferent: 'getReferent',
  getSoftReferent: 'getReferent',
  getPhantomReferent: 'getReferent',
};

const JAVA_TYPES = new Map<string, ValueKind>([
  ['int', 'int'],
  ['Integer', 'int'],
  ['boolean', 'boolean'],
  ['Boolean', 'boolean'],
  ['String', 'string'],
  [`${RUNTIME_PACKAGE}IntValue`, 'int'],
  [`${RUNTIME_PACKAGE}BoolValue`, 'boolean'],
  [`${RUNTIME_PACKAGE}StringValue`, 'string'],
  [`${RUNTIME_PACKAGE}ObjectValue`, 'object'],
  [`${RUNTIME_PACKAGE}WeakReferenceValue`, 'weakref'],
  [`${RUNTIME_PACKAGE}SoftReferenceValue`, 'softref'],
  [`${RUNTIME_PACKAGE}PhantomReferenceValue`, 'phantomref'],
]);

/** Finds the built-in that stands for the Java method that an intrinsic declaration names. */
export function resolveIntrinsic(binding: Binding, reporter: Reporter): BuiltinId | undefined {
  const { className, method, signature } = binding;
  if (className.text !== INTRINSICS_CLASS) {
    reporter.error(className.span, `The only class with intrinsics is "${INTRINSICS_CLASS}".`);
    return undefined;
  }
  const unknown = signature.find(({ text }) => !JAVA_TYPES.has(text));
  if (unknown) {
    const choices = `"int", "boolean", "String" or a class such as "${RUNTIME_PACKAGE}ObjectValue"`;
    reporter.error(unknown.span, `An intrinsic cannot take this type. Use ${choices}.`);
    return undefined;
  }

  const candidates = (Object.keys(BUILTINS) as BuiltinId[]).filter(
    (id) => BUILTINS[id].origin !== 'extension' && (JAVA_METHOD_NAMES[id] ?? id) === method.text,
  );
  const parametersOf = (id: BuiltinId): string => BUILTINS[id].parameters.join(', ');
  const given = signature.map(({ text }) => JAVA_TYPES.get(text)).join(', ');
  const match = candidates.find((id) => parametersOf(id) === given);
  if (match) return match;

  const forms = candidates.map((id) => `(${parametersOf(id)})`).join(' or ');
  reporter.error(
    method.span,
    forms ? `This method takes ${forms}, but the signature says (${given}).` : 'There is no such intrinsic method.',
  );
  return undefined;
}
