import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useKept } from '../host/use-kept';
import './ask-box.css';
import { Problem } from './details';

interface AskBoxProps {
  placeholder: string;
  action: string;
  /** Empties the box once a question has been taken, where the answer may go on to something else. */
  clears?: boolean;
  /** If it rejects, the box shows why. */
  onAsk(text: string): Promise<unknown>;
}

export function AskBox({ placeholder, action, clears, onAsk }: AskBoxProps): VNode {
  const [text, setText] = useKept('question', '');
  const [error, setError] = useState<string>();
  const ask = (): void => {
    setError(undefined);
    if (text.trim() === '') return;
    onAsk(text.trim()).then(
      () => clears && setText(''),
      (failure: Error) => setError(failure.message),
    );
  };
  return (
    <div role="search">
      <div class="ask-box">
        <input
          aria-label="An expression, an #id or an address"
          placeholder={placeholder}
          spellcheck={false}
          value={text}
          onInput={({ currentTarget }) => {
            setText(currentTarget.value);
            setError(undefined);
          }}
          onKeyDown={({ key }) => key === 'Enter' && ask()}
        />
        <button class="primary" onClick={ask}>
          {action}
        </button>
      </div>
      <Problem message={error} />
    </div>
  );
}
