import type { FigureKind } from '../../protocol/graph';
import type { Address } from '../heap/address';
import type { GcEvent } from '../machine/events';
import type { Machine } from '../machine/machine';
import { type Caption, captionOf } from './caption';
import { drawGraph } from './draw-graph';
import { mapSheets } from './draw-map';
import { Layout } from './layout';
import { type MapScene, readMap } from './map-scene';
import type { Scene } from './scene';
import { SceneReader } from './scene-reader';
import { graphSheet, printSheets, type Sheet } from './sheets';
import { Viewpoint } from './viewpoint';

/** Objects that come and go would each keep room in every figure. This many times the fullest step's are too many. */
const MAX_SHARED = 1.5;

/** Gathers the steps of a run, and draws them once it knows them all. */
export class Series {
  private readonly captions: Caption[] = [];
  private readonly graphs: Scene[] = [];
  private readonly maps: MapScene[] = [];
  private readonly viewpoint = new Viewpoint();

  constructor(private readonly kind: FigureKind) {}

  get length(): number {
    return this.captions.length;
  }

  /** `subject` is the cell to keep in view, or NULL. */
  add(machine: Machine, title: string, event: GcEvent | undefined, subject: Address): void {
    this.captions.push(captionOf(machine, title));
    if (this.kind === 'map') this.maps.push(readMap(machine, subject));
    else this.graphs.push(this.viewpoint.read(machine, new SceneReader(machine, event), subject));
  }

  /** An SVG document for each step. */
  print(): string[] {
    const { captions, maps } = this;
    if (this.length === 0) return [];
    if (this.kind === 'graph') return printSheets(this.graphSheets());
    return printSheets(
      mapSheets(maps.map((scene, step) => ({ caption: captions[step], scene, before: maps[step - 1] }))),
    );
  }

  private graphSheets(): Sheet[] {
    const { graphs } = this;
    const layout = new Layout();
    layout.start(leadingSteps(graphs));
    return graphs.map((scene, step) => {
      if (layout.isStrayedFrom(scene)) layout.start([scene]);
      return graphSheet(this.captions[step], drawGraph(scene, layout, graphs[step - 1]));
    });
  }
}

/** As many as can share one layout that is made for them all. */
function leadingSteps(scenes: readonly Scene[]): Scene[] {
  const keys = new Set<string>();
  let fullest = 0;
  const end = scenes.findIndex(({ roots, objects }) => {
    for (const { key } of [...roots, ...objects]) keys.add(key);
    fullest = Math.max(fullest, roots.length + objects.length);
    return keys.size > MAX_SHARED * fullest + 4;
  });
  return scenes.slice(0, end < 0 ? undefined : end);
}
