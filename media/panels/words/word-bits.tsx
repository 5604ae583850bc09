// One 64-bit word as bits and as hex, with its fields decoded.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { BitField, DecodedWord } from '../../../protocol/heap';
import { CellLink } from '../parts/details';
import { Glossed } from '../parts/glossed';
import { BitStrip } from './bit-strip';
import { bitRange, BITS, changedBits, describeChange } from './bits';
import './words.css';

interface WordBitsProps {
  label: string;
  word: DecodedWord;
  /** What differs from this word stands out. */
  before?: DecodedWord;
}

/** An item of an `ol.words`. */
export function WordBits({ label, word, before }: WordBitsProps): VNode {
  const [pointedAt, setPointedAt] = useState<BitField>();
  const changed = changedBits(word, before ?? word);
  const isUnchanged = word.hex === before?.hex;
  return (
    <li class="word">
      <span class="quiet">{label}</span>
      <BitStrip word={word} changed={changed} pointedAt={pointedAt} />
      <code>{word.hex.replace(/^.{8}/, '$& ')}</code>
      {before && <p class={isUnchanged ? 'quiet small' : 'spoken'}>{describeChange(changed)}</p>}
      <dl class="facts">
        {(isUnchanged ? [] : word.fields).toReversed().map((field) => (
          <div
            key={field.low}
            class={changed.slice(field.low, field.low + field.width).includes(true) ? 'changed' : undefined}
            onMouseEnter={() => setPointedAt(field)}
            onMouseLeave={() => setPointedAt(undefined)}
          >
            <dt>
              {/* A single word may be a field of the script's. */}
              {field.name.includes(' ') ? <Glossed text={field.name} /> : field.name}
              {field.width < BITS && <small> {bitRange(field)}</small>}
            </dt>
            <dd>
              {field.target === undefined ? field.meaning : <CellLink cell={field.target} text={field.meaning} />}
            </dd>
          </div>
        ))}
      </dl>
    </li>
  );
}
