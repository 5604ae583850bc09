import { type ComponentChildren, Fragment, type VNode } from 'preact';
import { plural } from './format';
import './path-chain.css';

export interface Hop {
  /** The reference's name. A path's first hop may have none. */
  readonly via: ComponentChildren;
  readonly target: VNode;
  /** The links left out before it. */
  readonly skipped?: number;
}

/** A retaining path on one line, for an item of a `path-list`. */
export function PathChain({ hops }: { hops: readonly Hop[] }): VNode {
  return (
    <>
      {hops.map(({ via, target, skipped }, at) => (
        <Fragment key={at}>
          {skipped ? <span class="quiet"> … {plural(skipped, 'more link')} … </span> : null}
          {(via || at > 0) && (
            <>
              {typeof via === 'string' && /^\w/.test(via) && ' '}
              <code>{via}</code> <span class="quiet">→</span>{' '}
            </>
          )}
          {target}
        </Fragment>
      ))}
    </>
  );
}
