import { expect, onTestFinished, test, vi } from 'vitest';
import { Backlog, Deferred } from '../../../server/adapter/worker/backlog';
import { stoppedHere } from './driver';

/** A backlog whose jobs and replies are written to one log. */
function logged() {
  const log: string[] = [];
  const job = { id: 'job', report: (fraction) => log.push(`at ${fraction}`), end: () => log.push('end') };
  const backlog = new Backlog({ make: () => job });
  const add = (name, steps, title?, stop = 'here') => {
    function* work() {
      for (let step = 1; step <= steps; step++) yield step / (steps + 1);
      if (name === 'faulty') throw new Error('threw');
      return 'done';
    }
    const reply = (outcome) => {
      try {
        log.push(`${name} ${outcome()}`);
      } catch ({ message }) {
        log.push(`${name} ${message}`);
      }
    };
    backlog.add({ deferred: new Deferred(work(), title), stop, reply });
  };
  const drain = () => {
    while (backlog.workAhead() === 0);
    return log;
  };
  return { backlog, add, drain };
}

test('short work is answered at once, and work with a title goes before the rest', () => {
  const { add, drain } = logged();
  add('count', 2);
  add('faulty', 1);
  add('trace', 2, 'Tracing');
  add('short', 0);
  expect(drain()).toEqual(['short done', `at ${2 / 3}`, 'trace done', 'end', 'count done', 'faulty threw']);
});

test('long work that nobody watches waits for the stop to be drawn, and work with a title does not', () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => void vi.useRealTimers());
  const { backlog, add, drain } = logged();
  add('count', 1000);
  add('trace', 1000, 'Tracing');
  expect(drain().slice(-2)).toEqual(['trace done', 'end']);
  vi.advanceTimersByTime(backlog.workAhead());
  expect(drain().at(-1)).toBe('count done');
  expect(backlog.workAhead()).toBe(Infinity);
});

test('cancelling ends all the work with a title, and leaving the stop ends the rest', () => {
  const { backlog, add, drain } = logged();
  add('count', 4);
  add('one', 4, 'Tracing');
  add('other', 4, 'Tracing');
  backlog.workAhead();
  backlog.cancel('another job');
  backlog.keepTo('here');
  backlog.cancel('job');
  backlog.keepTo(undefined);
  expect(drain()).toEqual(['at 0.4', 'other cancelled', 'one cancelled', 'end', 'count cancelled']);
});

test('the adapter answers what needs a long trace, and gives one reply even if the run moves on', async () => {
  const driver = await stoppedHere(`void main() {
  object list = null; int i = 0;
  while (i < 200000) { object node = alloc(1, 12); node.object[0] = list; list = node; i = i + 1; }
  i = 0; // here
  i = 1;
}`);
  const first = await driver.ask('tricolor/find', { text: '#1' });
  expect(await driver.ask('tricolor/verdict', first)).not.toHaveProperty('path');
  const [{ path }, why] = await Promise.all([driver.ask('tricolor/liveness', first), driver.value('why #2')]);
  expect(path.length + path.find(({ skipped }) => skipped).skipped).toBe(200_000);
  expect(why).toContain('Reachable: list in main()');

  const counting = driver.ask('tricolor/counts').then(Object.keys, ({ message }) => message);
  await driver.go('next');
  expect(await counting).toBeOneOf(['cancelled', expect.arrayContaining(['free'])]);
});
