import type { Phase, Upstream } from '../../protocol/heap';

export function hotspot(file: string, symbol: string): Upstream {
  return { file: `src/hotspot/share/${file}`, symbol };
}

const referenceProcessor = (method: string): Upstream =>
  hotspot('gc/shared/referenceProcessor.cpp', `ReferenceProcessor::${method}`);

/** In the order in which they run, all within one phase of the collector's. */
export const WEAK_PHASES = {
  ephemerons: {
    name: 'ephemerons',
    summary: 'Each ephemeron whose key is alive keeps its value alive, over and over until that finds nothing new.',
  },
  softrefs: {
    name: 'softrefs',
    summary:
      'Soft referents were traced with the rest, unless memory is short or gc() asked. Any left dead are cleared.',
    upstream: referenceProcessor('process_soft_weak_final_refs'),
  },
  weakrefs: {
    name: 'weakrefs',
    summary: 'Weak references to dead objects are cleared, before any finalizer can bring those back.',
    upstream: referenceProcessor('process_soft_weak_final_refs'),
  },
  finalizers: {
    name: 'finalizers',
    summary: 'Dead objects that have finalizers are kept alive, with all that they reach, and queued.',
    upstream: referenceProcessor('process_final_keep_alive'),
  },
  phantomrefs: {
    name: 'phantomrefs',
    summary: 'Nothing more can come back to life. Phantom references to what is still dead are cleared.',
    upstream: referenceProcessor('process_phantom_refs'),
  },
  jvmti: {
    name: 'jvmti',
    summary: 'One worker goes through the tags, and removes those of dead objects.',
    upstream: hotspot('prims/jvmtiExport.cpp', 'JvmtiExport::weak_oops_do'),
  },
  jfr: {
    name: 'jfr',
    summary: 'One worker goes through the allocation samples, and flags those of dead objects.',
    upstream: hotspot('jfr/jfr.cpp', 'Jfr::weak_oops_do'),
  },
  jni: {
    name: 'jni',
    summary: 'The workers claim blocks of JNI weak handles, and clear the handles to dead objects.',
    upstream: hotspot('runtime/jniHandles.cpp', 'JNIHandles::weak_global_handles'),
  },
  vm: {
    name: 'vm',
    summary: "The workers claim blocks of the VM's own weak handles, and clear the handles to dead objects.",
    upstream: hotspot('classfile/systemDictionary.cpp', 'SystemDictionary::vm_weak_oop_storage'),
  },
} as const satisfies Record<string, Phase>;

export type WeakPhaseName = keyof typeof WEAK_PHASES;
export const WEAK_PHASE_NAMES = Object.keys(WEAK_PHASES) as WeakPhaseName[];

/** The phases whose entries are heap objects. */
export const OBJECT_PHASES = ['ephemerons', 'softrefs', 'weakrefs', 'phantomrefs'] as const;
/** The phases whose entries are handles. */
export const TABLE_PHASES = ['jvmti', 'jfr', 'jni', 'vm'] as const;
export type TablePhase = (typeof TABLE_PHASES)[number];

export function isTablePhase(name: string): name is TablePhase {
  return (TABLE_PHASES as readonly string[]).includes(name);
}

export function isObjectPhase(name: string): name is (typeof OBJECT_PHASES)[number] {
  return (OBJECT_PHASES as readonly string[]).includes(name);
}
