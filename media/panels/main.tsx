import { render, type VNode } from 'preact';
import type { PageKind } from '../../protocol/webview';
import './panels.css';
import { BlockMap } from './block-map/block-map';
import { ComparePanel } from './compare/compare-panel';
import { DecodePanel } from './decode/decode-panel';
import { DumpPanel } from './dump/dump-panel';
import { FaultsPanel } from './faults/faults-panel';
import { ForwardingPanel } from './forwarding/forwarding-panel';
import { GraphPanel } from './graph/graph-panel';
import { LanesPanel } from './lanes/lanes-panel';
import { LivenessPanel } from './liveness/liveness-panel';
import { NodeTimeline } from './node-timeline/node-timeline';
import { Frame } from './parts/frame';
import { StoryPanel } from './story/story-panel';
import { TimelinePanel } from './timeline/timeline-panel';
import { TourPage } from './tour/tour-page';
import { WeakPanel } from './weak/weak-panel';

const PAGES: Record<PageKind, VNode> = {
  blockMap: <Frame panel={BlockMap} />,
  liveness: <Frame panel={LivenessPanel} />,
  forwarding: <Frame panel={ForwardingPanel} />,
  weak: <Frame panel={WeakPanel} />,
  decode: <DecodePanel />,
  faults: <FaultsPanel />,
  graph: <Frame panel={GraphPanel} />,
  timeline: <Frame panel={TimelinePanel} staysLive />,
  lanes: <Frame panel={LanesPanel} staysLive />,
  story: <Frame panel={StoryPanel} staysLive />,
  tour: <TourPage />,
  dump: <DumpPanel />,
  compare: <ComparePanel />,
  nodeTimeline: <NodeTimeline />,
};

render(PAGES[document.body.dataset.panel as PageKind], document.body.appendChild(document.createElement('div')));
