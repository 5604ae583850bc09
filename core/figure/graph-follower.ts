import type { Graph } from '../../protocol/graph';
import { type Address, NULL } from '../heap/address';
import type { GcEvent } from '../machine/events';
import type { Machine } from '../machine/machine';
import { drawGraph } from './draw-graph';
import { Layout } from './layout';
import type { Scene } from './scene';
import { SceneReader } from './scene-reader';
import { Viewpoint } from './viewpoint';

/** The graph of one run, from stop to stop, in whichever order they come. */
export class GraphFollower {
  private readonly layout = new Layout();
  private readonly viewpoint = new Viewpoint();
  /** Its reader is large, and goes when the stop does. */
  private readonly readers = new WeakMap<object, SceneReader>();
  private shown: Scene | undefined = undefined;
  private before: Scene | undefined = undefined;
  private stretch: object | undefined = undefined;

  /** Changes are marked only within one stretch, in which each stop is later than the last. The layout is kept. */
  keepTo(stretch: object): void {
    if (stretch !== this.stretch) this.shown = undefined;
    this.stretch = stretch;
  }

  /** `stop` is any object that stands for this stop alone. */
  draw(machine: Machine, stop: object, event: GcEvent | undefined, selected: Address = NULL, tidy = false): Graph {
    if (!this.readers.has(stop)) {
      this.readers.set(stop, new SceneReader(machine, event));
      this.before = this.shown;
    }
    const scene = (this.shown = this.viewpoint.read(machine, this.readers.get(stop)!, selected));
    if (tidy || this.layout.isStrayedFrom(scene)) this.layout.start([scene]);
    return drawGraph(scene, this.layout, this.before);
  }
}
