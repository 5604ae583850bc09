// A word's bits, most significant first, with a bracket under each field and a mark over each bit that changed.
import type { VNode } from 'preact';
import type { BitField, DecodedWord } from '../../../protocol/heap';
import { Canvas, useWidth, type Paint } from '../tiles/canvas';
import { BITS, bitsOf } from './bits';

const MARK_HEIGHT = 4;
const BIT_HEIGHT = 12;
const BYTE_GAP = 2;
const HEIGHT = MARK_HEIGHT + BIT_HEIGHT + 5;
/** From this many pixels a bit, each has room for its digit. */
const DIGIT_PITCH = 7;

interface BitStripProps {
  word: DecodedWord;
  changed: readonly boolean[];
  /** The other fields' bits fade. */
  pointedAt?: BitField;
}

export function BitStrip({ word, changed, pointedAt }: BitStripProps): VNode {
  const [element, width] = useWidth();
  const pitch = Math.max(Math.floor((width - 7 * BYTE_GAP) / BITS), 2);
  const leftOf = (bit: number): number => (BITS - 1 - bit) * pitch + Math.floor((BITS - 1 - bit) / 8) * BYTE_GAP;

  const paint: Paint = (pen, theme) => {
    pen.font = `9px ${theme.codeFont}`;
    pen.textAlign = 'center';
    bitsOf(word).forEach((set, bit) => {
      const aside = pointedAt && (bit < pointedAt.low || bit >= pointedAt.low + pointedAt.width);
      const strength = aside ? 0.3 : 1;
      pen.fillStyle = changed[bit] ? theme.changed : set ? theme.text : theme.states.free;
      pen.globalAlpha = (set ? 1 : 0.3) * strength;
      pen.fillRect(leftOf(bit), MARK_HEIGHT, pitch - 1, BIT_HEIGHT);
      pen.globalAlpha = strength;
      if (changed[bit]) pen.fillRect(leftOf(bit), 0, pitch - 1, MARK_HEIGHT - 2);
      pen.fillStyle = set ? theme.background : theme.quiet;
      if (pitch >= DIGIT_PITCH)
        pen.fillText(set ? '1' : '0', leftOf(bit) + (pitch - 1) / 2, MARK_HEIGHT + BIT_HEIGHT / 2 + 1);
    });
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
    <div ref={element} title={`0x${word.hex}`}>
      <Canvas width={width} height={HEIGHT} paint={paint} />
    </div>
  );
}
