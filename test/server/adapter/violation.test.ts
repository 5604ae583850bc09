// No script can break a sound collector, so this runs the worker's code in process on a sabotaged one.
import { expect, test } from 'vitest';
import { violation } from '../../../core/machine/failure';
import { prepare } from '../../../core/prepare';
import { STABLE_HASH } from '../../../core/verify/invariants';
import { Debugger } from '../../../server/adapter/worker/debugger';
import { dispatch } from '../../../server/adapter/worker/requests/dispatch';

const text = 'void main() { object o = alloc(0, 1); print(hash(o)); }';

function eventsOfBrokenRun(filters?: object) {
  const sound = prepare(text).run!;
  const hash = (object) => {
    throw violation(STABLE_HASH, 'sabotage', { objects: [object] });
  };
  const create = (host) => Object.assign(sound.definition.create(host), { hash, hash$plain: hash });
  const events = {};
  const ask = (command, args) => dispatch(state, { id: 0, command, args });
  const mailbox = { emit: (name, body) => (events[name] = body), serveNext: () => ask('continue', {}) };
  const state = new Debugger(mailbox as never);
  state.launch(
    { path: 'test.gcs', text, run: { ...sound, definition: { ...sound.definition, create } } },
    false,
    undefined,
  );
  if (filters) ask('setExceptionBreakpoints', { filters: [], ...filters });
  state.launched.run();
  return events;
}

test.each([
  [undefined, true],
  [{}, false],
  [{ filterOptions: [{ filterId: 'violation', condition: 'id == 1' }] }, true],
  [{ filterOptions: [{ filterId: 'violation', condition: 'id == 2' }] }, false],
])('a violation with the filters %j stops: %s', (filters, stops) => {
  const { stopped, exited, output } = eventsOfBrokenRun(filters);
  expect(stopped?.reason).toBe(stops ? 'exception' : undefined);
  expect(output.output).toContain('invariant broken: a hash never changes');
  expect(exited).toEqual({ exitCode: 3 });
});
