import { type ILookaheadStrategy, LLkLookaheadStrategy } from 'chevrotain';

type Builder = 'buildLookaheadForAlternation' | 'buildLookaheadForOptional';
type Question<Name extends Builder> = Parameters<ILookaheadStrategy[Name]>[0];
type Answer<Name extends Builder> = ReturnType<ILookaheadStrategy[Name]>;

/** Works out how to make each choice of the grammar when a script first comes to it. A short script needs few. */
export class LazyLookahead extends LLkLookaheadStrategy {
  override buildLookaheadForAlternation(
    choice: Question<'buildLookaheadForAlternation'>,
  ): Answer<'buildLookaheadForAlternation'> {
    return atFirstCall(() => super.buildLookaheadForAlternation(choice));
  }

  override buildLookaheadForOptional(
    choice: Question<'buildLookaheadForOptional'>,
  ): Answer<'buildLookaheadForOptional'> {
    return atFirstCall(() => super.buildLookaheadForOptional(choice));
  }
}

function atFirstCall<Parser, Alternatives, Decision>(
  build: () => (this: Parser, alternatives?: Alternatives) => Decision,
): (this: Parser, alternatives?: Alternatives) => Decision {
  let decide: ReturnType<typeof build> | undefined;
  return function (alternatives) {
    return (decide ??= build()).call(this, alternatives);
  };
}
