// The virtual sources of collector frames: a protocol's steps, or a collector's phases.
import type { DebugProtocol } from '@vscode/debugprotocol';
import type { CollectorDefinition } from '../../../../core/collectors/collector';
import type { Step } from '../../../../core/machine/steps';
import type { Phase, Upstream } from '../../../../protocol/heap';
import { RequestError } from '../../arguments';

export interface ListingPlace {
  readonly source: DebugProtocol.Source;
  /** From 1. */
  readonly line: number;
}

/** A title, the upstream function and a blank line. */
const HEADING_LINES = 3;

/** A listing keeps its reference for the whole session, so that the editor keeps one tab for it. */
export class Listings {
  private readonly sources = new Map<object, DebugProtocol.Source>();
  private readonly texts: string[] = [];

  ofStep(step: Step): ListingPlace {
    const { protocol } = step;
    const lines = (): string[] => protocol.steps.map(({ access, text }) => `${access.padEnd(8)}${text}`);
    const source = this.sourceFor(protocol, protocol.name, protocol.upstream, lines);
    return { source, line: HEADING_LINES + protocol.steps.indexOf(step) + 1 };
  }

  /** With no phase, the place is the title. */
  ofPhase(definition: Pick<CollectorDefinition, 'name' | 'phases' | 'upstream'>, phase?: Phase): ListingPlace {
    const { name, phases, upstream } = definition;
    const width = Math.max(...phases.map((each) => each.name.length)) + 2;
    const describe = (each: Phase): string =>
      `${each.name.padEnd(width)}${each.summary}${each.upstream ? ` (${each.upstream.symbol})` : ''}`;
    const source = this.sourceFor(definition, `${name} phases`, upstream, () => phases.map(describe));
    return { source, line: phase ? HEADING_LINES + phases.indexOf(phase) + 1 : 1 };
  }

  text(reference: number): string {
    const text = this.texts[reference - 1];
    if (text === undefined) throw new RequestError(`There is no source with the reference ${reference}.`);
    return text;
  }

  private sourceFor(
    key: object,
    name: string,
    upstream: Upstream | undefined,
    lines: () => string[],
  ): DebugProtocol.Source {
    if (!this.sources.has(key)) {
      const models = upstream ? `Models ${upstream.symbol} in ${upstream.file}` : 'Models no upstream function';
      const sourceReference = this.texts.push([`// ${name}`, `// ${models}`, '', ...lines(), ''].join('\n'));
      this.sources.set(key, { name, sourceReference, origin: upstream?.symbol });
    }
    return this.sources.get(key)!;
  }
}
