import { Disposable } from 'vscode';
import type { HeapFocus } from '../heap-focus';
import type { Panels } from '../panels/panels';

export function registerThingBreakpoints(_focus: HeapFocus, _panels: Panels): Disposable {
  return Disposable.from();
}
