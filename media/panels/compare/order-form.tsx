import type { VNode } from 'preact';
import type { CompareOrder, CompareView } from '../../../protocol/compare/panel';
import { namesFile } from '../../../protocol/own';
import { request } from '../host/channel';
import { useKept } from '../host/use-kept';
import { fileName } from '../parts/format';
import { lookOf, Marker } from './series';

/** Stands in the list for an option of the user's own collector, whose name they type. */
const ANOTHER = '…';
const MOST_SUGGESTED_VALUES = 4;
const NEEDS_TRUST = 'A collector of your own is code, and runs only in a trusted workspace.';

interface Draft extends CompareOrder {
  readonly isTyped?: boolean;
}

export function OrderForm({ view, onFailure }: { view: CompareView; onFailure(error: Error): void }): VNode {
  const [draft, setDraft] = useKept<Draft>('draft', view.order);
  const change = (part: Partial<Draft>): void => setDraft({ ...draft, ...part });
  const toggle = (id: string, isOn: boolean): void => {
    const chosen = (each: string): boolean => (each === id ? isOn : draft.collectors.includes(each));
    change({ collectors: [...new Set([...view.collectors.map((offer) => offer.id), id])].filter(chosen) });
  };
  const option = view.options.find(({ name }) => name === draft.option);
  const pickOption = (name: string): void => {
    const values = view.options.find((each) => each.name === name)?.values ?? [];
    const suggested = values.length > MOST_SUGGESTED_VALUES ? '' : values.join(', ');
    change({ option: name === ANOTHER ? '' : name, isTyped: name === ANOTHER, values: suggested });
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    request('compare', { ...draft, option: draft.option.trim() }).catch(onFailure);
  };
  const addCollector = (): void => void request('addCollector', {}).then(({ id }) => id && toggle(id, true), onFailure);
  return (
    <form class="order-form" onSubmit={submit}>
      <div class="chips" role="group" aria-label="Collectors">
        {view.collectors.map(({ id, description }, index) => {
          const isBarred = !view.isTrusted && namesFile(id);
          return (
            <label key={id} class="chip" title={isBarred ? NEEDS_TRUST : description}>
              <input
                type="checkbox"
                checked={draft.collectors.includes(id)}
                disabled={isBarred}
                onChange={({ currentTarget }) => toggle(id, currentTarget.checked)}
              />
              <Marker {...lookOf(index)} />
              {fileName(id)}
            </label>
          );
        })}
        {view.isTrusted ? (
          <button type="button" class="link" onClick={addCollector}>
            Add your own…
          </button>
        ) : (
          <span class="quiet small">{NEEDS_TRUST}</span>
        )}
      </div>
      <div class="fields">
        <label>
          Heaps
          <input
            value={draft.heaps}
            placeholder="the script's, or 1M, 2M, 4M"
            size={24}
            onInput={({ currentTarget }) => change({ heaps: currentTarget.value })}
          />
        </label>
        <label title={option?.description}>
          Vary
          <select
            value={draft.isTyped ? ANOTHER : draft.option}
            onChange={({ currentTarget }) => pickOption(currentTarget.value)}
          >
            <option value="">no option</option>
            {view.options.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
            <option value={ANOTHER}>one of your collector's…</option>
          </select>
        </label>
        {draft.isTyped && (
          <label>
            Name
            <input
              value={draft.option}
              size={12}
              onInput={({ currentTarget }) => change({ option: currentTarget.value })}
            />
          </label>
        )}
        {(draft.option !== '' || draft.isTyped) && (
          <label>
            Values
            <input
              value={draft.values}
              placeholder="with commas"
              size={18}
              onInput={({ currentTarget }) => change({ values: currentTarget.value })}
            />
          </label>
        )}
        <label title="It takes about ten more runs for each collector.">
          <input
            type="checkbox"
            checked={draft.findsSmallestHeap}
            onChange={({ currentTarget }) => change({ findsSmallestHeap: currentTarget.checked })}
          />
          Find the smallest heap
        </label>
        <button class="primary">Compare</button>
      </div>
      {option && <p class="quiet small">{option.description}</p>}
    </form>
  );
}
