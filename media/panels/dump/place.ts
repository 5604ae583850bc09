// Where the user is in a dump. It survives hiding the editor, but not a change to the file.
import { createContext } from 'preact';
import { useContext, useState } from 'preact/hooks';
import type { ClassId, ClassOrder, ObjectId } from '../../../protocol/dump';
import { keep, kept } from '../host/channel';

export type View = 'classes' | 'map' | 'objects' | 'comparison';

/** What the details are about. `grew`: it was picked in the comparison. */
type Picked =
  | { readonly object: ObjectId }
  | { readonly fileId: string }
  | { readonly class: ClassId; readonly name: string; readonly grew?: boolean };

interface Place {
  readonly stamp: string;
  readonly view: View;
  /** What has been picked, the present last. */
  readonly history: readonly Picked[];
  readonly order: ClassOrder;
  readonly filter: string;
  readonly search: string;
  readonly tile?: string;
  /** By list, its first row in view. */
  readonly starts: Readonly<Record<string, number>>;
  /** By section, whether it is unfolded. */
  readonly unfolded: Readonly<Record<string, boolean>>;
  /** The cut of what is picked has been asked for. */
  readonly cutting?: boolean;
  /** Of the last thing that a command asked to see. */
  readonly ticket?: string;
}

interface Navigation {
  readonly place: Place;
  readonly picked?: Picked;
  go(change: Partial<Place>): void;
  pick(picked: Picked): void;
  back(): void;
}

const MAX_HISTORY = 50;
const FIRST_PAGES_OF_DETAILS = { references: 0, retainers: 0, instances: 0 };

export const NavigationContext = createContext<Navigation | undefined>(undefined);

export function useNavigation(): Navigation {
  return useContext(NavigationContext)!;
}

export function useOwnNavigation(stamp: string): Navigation {
  const current = (): Place => {
    const earlier = kept<Place>('place');
    if (earlier?.stamp === stamp) return earlier;
    const lists = { order: 'retainedSize', filter: '', search: '', starts: {}, unfolded: {} } as const;
    return { stamp, view: 'classes', history: [], ticket: earlier?.ticket, ...lists };
  };
  const [place, setPlace] = useState(current);
  const go = (change: Partial<Place>): void => {
    const next = { ...current(), ...change };
    keep('place', next);
    setPlace(next);
  };
  const show = (history: readonly Picked[]): void =>
    go({ history, cutting: false, starts: { ...current().starts, ...FIRST_PAGES_OF_DETAILS } });
  const picked = place.history.at(-1);
  return {
    place,
    picked,
    go,
    pick: (next) => {
      if (JSON.stringify(next) !== JSON.stringify(picked)) show([...place.history.slice(-MAX_HISTORY), next]);
    },
    back: () => show(place.history.slice(0, -1)),
  };
}

/** The page of a list that is in view, as a request's arguments and a pager's. */
export function usePaging(list: string, size: number): { start: number; size: number; onTurn(start: number): void } {
  const { place, go } = useNavigation();
  return {
    start: place.starts[list] ?? 0,
    size,
    onTurn: (start) => go({ starts: { ...place.starts, [list]: start } }),
  };
}
