import { render, type ComponentType } from 'preact';
import type { PanelKind, ShownHeap } from '../../protocol/webview';
import './panels.css';
import { BlockMap } from './block-map/block-map';
import { LivenessPanel } from './liveness/liveness-panel';
import { Frame } from './parts/frame';

const PANELS: Record<PanelKind, ComponentType<{ heap: ShownHeap }>> = { blockMap: BlockMap, liveness: LivenessPanel };

render(
  <Frame panel={PANELS[document.body.dataset.panel as PanelKind]} />,
  document.body.appendChild(document.createElement('div')),
);
