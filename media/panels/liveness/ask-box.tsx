import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { request, select } from '../host/channel';
import { useKept } from '../host/use-kept';
import { Problem } from '../parts/details';

export function AskBox(): VNode {
  const [text, setText] = useKept('question', '');
  const [error, setError] = useState<string>();
  const ask = (): void => {
    setError(undefined);
    if (text.trim() === '') return;
    request('find', { text: text.trim() }).then(select, (failure: Error) => setError(failure.message));
  };
  return (
    <div role="search">
      <div class="ask-box">
        <input
          aria-label="An expression, an #id or an address"
          placeholder="Ask about an expression, #id or address"
          spellcheck={false}
          value={text}
          onInput={({ currentTarget }) => {
            setText(currentTarget.value);
            setError(undefined);
          }}
          onKeyDown={({ key }) => key === 'Enter' && ask()}
        />
        <button class="primary" onClick={ask}>
          Why?
        </button>
      </div>
      <Problem message={error} />
    </div>
  );
}
