import type { VNode } from 'preact';
import type { NamedCell } from '../../../protocol/webview';
import { StateIcon } from '../states/state-icon';

export function VariableButtons({
  cells,
  onPick,
}: {
  cells: readonly NamedCell[];
  onPick: (picked: NamedCell) => void;
}): VNode {
  return (
    <ul class="variables">
      {cells.map((named) => (
        <li key={`${named.name} ${named.cell}`}>
          <button class="state-name" onClick={() => onPick(named)}>
            <StateIcon state={named.state} />
            <code>{named.name}</code>
          </button>
        </li>
      ))}
    </ul>
  );
}
