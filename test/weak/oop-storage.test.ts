import { expect, it } from 'vitest';
import { Dice } from '../../core/check/programs/dice';
import { Store } from '../../core/heap/store';
import { OopStorage } from '../../core/weak/oop-storage';

const emptyStorage = () => new OopStorage(undefined, new Store(), undefined, 'jni');

it('always takes the lowest free entry', () => {
  const [storage, dice] = [emptyStorage(), new Dice(1)];
  const model: number[] = [];
  for (let handle = 1; handle < 3000; handle++) {
    storage.add(handle, 8);
    model[model.includes(0) ? model.indexOf(0) : model.length] = handle;
    for (let burst = handle % 500 === 0 ? 150 : 0; burst > 0; burst--) {
      const released = dice.pick(model.filter(Boolean));
      storage.release(released);
      model[model.indexOf(released)] = 0;
    }
  }
  expect([...storage['handles'].view().subarray(0, model.length)]).toEqual(model);
});

it('does not pass over the full blocks each time an early entry is released', () => {
  const storage = emptyStorage();
  const masks = storage['masks'];
  masks.reserve(1024);
  let reads = 0;
  const { items } = masks;
  const get = (_, key) => (key === 'fill' ? items.fill.bind(items) : (reads++, items[key]));
  masks.items = new Proxy(items, { get, set: (_, key, value) => Reflect.set(items, key, value) });
  const rounds = 4000;
  for (let round = 0; round < rounds; round++) {
    storage.add(2 * round + 1, 8);
    storage.add(2 * round + 2, 8);
    storage.release(2 * round + 1);
  }
  expect(storage.size).toBe(rounds);
  expect(reads).toBeLessThan(10 * rounds);
});
