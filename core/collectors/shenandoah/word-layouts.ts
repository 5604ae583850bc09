import type { BitField } from '../../../protocol/heap';
import { bitsOf, hex64, type WordLayout } from '../word-layout';
import { HASH_SHIFT, KLASS_SHIFT, MARKED, MONITOR } from './mark-word';
import { MARK_WORD } from './upstream';

const LOCKS = [
  '00: locked',
  '01: unlocked',
  '10: monitor: the lock is inflated',
  '11: marked: the word is a forwarding pointer',
];
const HASH_CONTROLS = [
  '00: never hashed',
  '01: hashed; the hash is recomputed on request, and must be stored if the object moves',
  '10: expanded but not hashed, as only in a class-data archive',
  '11: hashed and expanded: the hash is in a hidden field',
];

function field(word: bigint, name: string, low: number, width: number, say: (value: bigint) => string): BitField {
  return { name, low, width, meaning: say(bitsOf(word, low, width)) };
}

function lockOf(word: bigint): number {
  return Number(bitsOf(word, 0, 2));
}

function lockField(word: bigint, note = ''): BitField {
  return { name: 'lock', low: 0, width: 2, meaning: LOCKS[lockOf(word)] + note };
}

function commonFields(word: bigint, lockNote = ''): BitField[] {
  return [
    lockField(word, lockNote),
    field(word, 'self-forwarded', 2, 1, (bit) => (bit ? '1: its evacuation failed, and it stays in place' : '0: no')),
    field(word, 'age', 3, 4, String),
  ];
}

function hashField(word: bigint): BitField {
  return field(word, 'hash', HASH_SHIFT, 31, (hash) => (hash ? `${hash} (${hex64(hash)})` : '0: none yet'));
}

function forwardeeField(word: bigint): BitField {
  return field(word, 'forwardee', 3, 61, (bits) =>
    bits ? hex64(bits << 3n) : 'null: marked, as by JVMTI or JFR, but not moved',
  );
}

/** With compact headers a monitor is found through a table, so the header stays in place. */
function compactLockNote(word: bigint): string {
  return lockOf(word) === MONITOR ? ', and the monitor is in a side table' : '';
}

export const ORDINARY_LAYOUT: WordLayout = {
  name: 'hotspot-mark',
  description: "HotSpot's 64-bit mark word with ordinary headers, as in JDK 24 and 25",
  upstream: MARK_WORD,
  decode(word) {
    if (lockOf(word) === MARKED) return [lockField(word), forwardeeField(word)];
    if (lockOf(word) === MONITOR) {
      const say = (bits: bigint): string => `${hex64(bits << 2n)}: the ObjectMonitor, which holds the displaced header`;
      return [lockField(word), field(word, 'monitor', 2, 62, say)];
    }
    if (lockOf(word) !== 0) return [...commonFields(word), hashField(word)];
    // Lightweight locking leaves the header in place, and a header has nothing in bits 7 to 10 or above the hash.
    if (bitsOf(word, 7, 4) === 0n && bitsOf(word, 42, 22) === 0n) {
      const note = word === 0n ? '; under legacy locking, a zero word means that the lock is being inflated' : '';
      return [...commonFields(word, note), hashField(word)];
    }
    const say = (bits: bigint): string => `${hex64(bits << 2n)}: the displaced header, on the owner's stack`;
    return [lockField(word, ', by legacy stack locking'), field(word, 'lock record', 2, 62, say)];
  },
};

export const COMPACT_LAYOUT: WordLayout = {
  name: 'hotspot-compact',
  description: "Project Lilliput's header with compact identity hashes; for a released JDK see hotspot-compact-jdk25",
  upstream: MARK_WORD,
  decode(word) {
    if (lockOf(word) === MARKED) {
      const say = (bit: bigint): string => (bit ? '1: the copy has a hidden hash field, and this has none' : '0: no');
      return [lockField(word), field(word, 'hash transition', 2, 1, say), forwardeeField(word)];
    }
    return [
      ...commonFields(word, compactLockNote(word)),
      field(word, 'hash control', HASH_SHIFT, 2, (bits) => HASH_CONTROLS[Number(bits)]),
      field(word, 'klass', KLASS_SHIFT, 19, String),
      field(word, 'not header', 32, 32, (bits) => `${hex64(bits)}: in Lilliput, a field or an array's length`),
    ];
  },
};

const RELEASED_COMPACT_LAYOUT: WordLayout = {
  name: 'hotspot-compact-jdk25',
  description: "HotSpot's 64-bit mark word with -XX:+UseCompactObjectHeaders, as in JDK 24 and 25",
  upstream: MARK_WORD,
  decode(word) {
    if (lockOf(word) === MARKED)
      return [lockField(word, ', unless a full collection has encoded an offset in it'), forwardeeField(word)];
    return [...commonFields(word, compactLockNote(word)), hashField(word), field(word, 'klass', 42, 22, String)];
  },
};

export const WORD_LAYOUTS = [ORDINARY_LAYOUT, COMPACT_LAYOUT, RELEASED_COMPACT_LAYOUT];
