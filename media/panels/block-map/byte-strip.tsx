import type { VNode } from 'preact';
import type { BlockDetail } from '../../../protocol/heap';
import { formatBytes } from '../parts/format';
import { Canvas, useWidth, type Paint } from '../tiles/canvas';

const HEIGHT = 8;

/** The whole block to scale, which folded tiles are not. What is no cell is striped. */
export function ByteStrip({ block }: { block: BlockDetail }): VNode {
  const [element, width] = useWidth();
  const scale = width / block.bytes;
  const paint: Paint = (pen, theme) => {
    pen.globalAlpha = 0.25;
    pen.fillStyle = theme.states.free;
    pen.fillRect(0, 0, width, HEIGHT);
    pen.globalAlpha = 1;
    for (const { state, offset, bytes } of block.cells) {
      if (state === 'free') continue;
      pen.fillStyle = theme.states[state];
      pen.fillRect(Math.floor(offset * scale), 0, Math.ceil(bytes * scale), HEIGHT);
    }
    pen.fillStyle = theme.quiet;
    for (const { offset, bytes } of block.reserved) {
      for (let x = Math.floor(offset * scale); x < (offset + bytes) * scale; x += 2) pen.fillRect(x, 0, 1, HEIGHT);
    }
  };
  const parts = block.reserved.map(({ name, offset, bytes }) => `${formatBytes(bytes)} at +${offset}: ${name}`);
  const description = ["The block's bytes, to scale.", ...parts].join('\n');
  const last = block.reserved.find(({ offset, bytes }) => offset + bytes === block.bytes);
  return (
    <div class="byte-strip" role="img" title={description}>
      <div ref={element}>
        <Canvas width={width} height={HEIGHT} paint={paint} />
      </div>
      {last && (
        <span class="quiet small">
          {last.name}, {formatBytes(last.bytes)}
        </span>
      )}
    </div>
  );
}
