// One 64-bit word, most significant bit first, with a bracket under each of its fields.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { BitField, Word } from '../../../protocol/heap';
import { CellLink } from '../parts/details';
import { Canvas, useWidth, type Paint } from '../tiles/canvas';

const BITS = 64;
const BIT_HEIGHT = 12;
const BYTE_GAP = 3;
const HEIGHT = BIT_HEIGHT + 6;

export function WordBits({ word }: { word: Word }): VNode {
  const [element, width] = useWidth();
  const [pointedAt, setPointedAt] = useState<BitField>();
  const value = BigInt(`0x${word.hex}`);
  const pitch = Math.max(Math.floor((width - 7 * BYTE_GAP) / BITS), 2);
  const leftOf = (bit: number): number => (BITS - 1 - bit) * pitch + Math.floor((BITS - 1 - bit) / 8) * BYTE_GAP;

  const paint: Paint = (pen, theme) => {
    for (let bit = 0; bit < BITS; bit++) {
      const set = ((value >> BigInt(bit)) & 1n) === 1n;
      const aside = pointedAt && (bit < pointedAt.low || bit >= pointedAt.low + pointedAt.width);
      pen.globalAlpha = (set ? 1 : 0.3) * (aside ? 0.3 : 1);
      pen.fillStyle = set ? theme.text : theme.states.free;
      pen.fillRect(leftOf(bit), 0, pitch - 1, BIT_HEIGHT);
    }
    pen.globalAlpha = 1;
    for (const field of word.fields) {
      const left = leftOf(field.low + field.width - 1);
      const span = leftOf(field.low) + pitch - 1 - left;
      pen.fillStyle = field === pointedAt ? theme.text : theme.quiet;
      pen.fillRect(left, HEIGHT - 1, span, 1);
      for (const x of [left, left + span - 1]) pen.fillRect(x, HEIGHT - 4, 1, 4);
    }
  };
  return (
    <li class="word">
      <code class="quiet">+{word.offset}</code>
      <div ref={element} title={`0x${word.hex}`}>
        <Canvas width={width} height={HEIGHT} paint={paint} />
      </div>
      <code>{word.hex.replace(/^.{8}/, '$& ')}</code>
      <dl class="facts">
        {word.fields.toReversed().map((field) => (
          <div key={field.low} onMouseEnter={() => setPointedAt(field)} onMouseLeave={() => setPointedAt(undefined)}>
            <dt>
              {field.name}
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

function bitRange({ low, width }: BitField): string {
  return width === 1 ? `[${low}]` : `[${low + width - 1}:${low}]`;
}
