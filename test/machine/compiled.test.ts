import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { digest } from '../../core/machine/digest';
import { violation } from '../../core/machine/failure';
import { framesOf } from '../../core/machine/frames';
import { boot, run } from '../run';

const TIERS = ['interpreted', 'compiled'] as const;

function stackOf(machine) {
  return framesOf(machine.program, machine.thread(0)).map((frame) => [
    frame.pc,
    frame.liveSlots().map((slot) => frame.read(slot)),
  ]);
}

describe('compiled code', () => {
  const inside = (statement: string) => `
    int inner(object o, int n) { object mine = alloc(1, 1); if (n == 3) { ${statement} } return n; }
    int outer(object o, int n) { return 1 + inner(alloc(1, 1), n); }
    void main() { int n = 0; while (n < 9) { n = outer(null, n); } }`;

  it.each([
    ['null dereference', 'o = o.object[0]; o.int[0] = 1;'],
    ['out of range', 'n = o.int[n];'],
    ['out of range', 'o.object[0 - n] = mine;'],
    ['division by zero', 'n = n % (n - 3);'],
    ['negative', 'o = alloc(0 - n, 0);'],
    ['range is empty', 'n = random(n, 0);'],
    ['stack overflow', 'n = inner(o, n);'],
    ['out of memory', 'while (true) { mine = alloc(99, 0); mine.object[0] = o; o = mine; }'],
  ])('fails with %s in the state that the interpreter would', (message, statement) => {
    const [plain, fast] = TIERS.map((tier) => run(inside(statement), { heap: '32M' }, { tier }));
    expect(fast.failure?.message).toContain(message);
    expect(fast.failure).toEqual(plain.failure);
    expect(fast.machine.clock.now).toBe(plain.machine.clock.now);
    expect(stackOf(fast.machine).slice(0, 3)).toEqual(stackOf(plain.machine).slice(0, 3));
  });

  it.each(['readReference', 'writeReference', 'allocate'])('has its frames in memory when %s throws', (method) => {
    const [plain, fast] = TIERS.map((tier) => {
      const { machine } = boot(inside('o.object[0] = mine.object[0]; o = alloc(50, 0);'), {}, { tier });
      const original = machine.collector[`${method}$plain`].bind(machine.collector);
      machine.collector[`${method}$plain`] = (...args) => {
        if (method === 'allocate' && args[0] < 400) return original(...args);
        throw violation('planted', method);
      };
      expect(machine.run().failure?.message).toContain('planted');
      return machine;
    });
    expect(stackOf(fast)).toHaveLength(3);
    expect(digest(fast)).toBe(digest(plain));
  });

  it('stops at a watched statement as often as the interpreter, and sees the same frames', () => {
    const [plain, fast] = TIERS.map((tier) => {
      const seen: unknown[] = [];
      const { machine } = boot(
        inside('gc();'),
        { quantum: 1 },
        { tier },
        { statement: () => void seen.push(stackOf(machine)) },
      );
      const pcs = [...machine.program.code.keys()].filter((pc) => machine.program.code[pc].statement?.line === 3);
      machine.watch({ events: new Set(), statements: new Set(pcs) });
      machine.run();
      return seen;
    });
    expect(fast).toHaveLength(9);
    expect(fast).toEqual(plain);
  });

  describe.each(['allocate', 'store', 'barrier', 'sweep'])('while %s is watched', (name) => {
    const text = `
      object kept;
      int inner(object o, int n) { object mine = alloc(1, 1 + (n % 3)); o.object[0] = mine; mine.int[0] = n; kept = o; return n; }
      int outer(object o, int n) { if (n % 50 == 0) { gc(); } return 1 + inner(o, n); }
      void main() { object o = alloc(1, 1); int n = 0; while (n < 200) { n = outer(o, n); } }`;
    const heard = (tier, onEvent = (_machine, _count) => {}) => {
      const seen: unknown[] = [];
      const hear = (what) =>
        void seen.push([what, machine.clock.now, stackOf(machine), { ...machine.thread(0).progress }]);
      const observer = {
        statement: (_thread, pc) => hear(pc),
        event: (event) => (hear(event.kind), onEvent(machine, seen.length)),
      };
      const { machine } = boot(text, { collector: 'jsc' }, { tier, identities: true }, observer);
      machine.watch({ events: new Set([name]), statements: new Set() });
      expect(machine.run().failure).toBeUndefined();
      return seen;
    };

    it('shows the frames that the interpreter would at each event', () => {
      expect(heard('compiled').length).toBeGreaterThan(3);
      expect(heard('compiled')).toEqual(heard('interpreted'));
    });

    it('heeds at once a watch that changes at an event', () => {
      const stepFromThird = (machine, count) => count === 3 && machine.watch({ events: new Set(), statements: 'all' });
      expect(heard('compiled', stepFromThird)).toEqual(heard('interpreted', stepFromThird));
    });
  });

  it('agrees with the interpreter on nested branches and loops, and at the edges of arithmetic', () => {
    const text = `
      int f(int a, int b) {
        int sum = 0;
        while (a > 0) {
          if (a % 2 == 0) { if (b > a) { return sum; } elif (b == a) { } else { while (b < a) { b = b + 2; } } }
          elif (a % 3 == 0) { while (false) { } } else { sum = (sum * 1103515245) + (a / (0 - b)); }
          a = a - 1;
        }
        return -sum;
      }
      int edges(int min, int one) { return (min / one) + (min % one) + (-min); }
      void main() { int i = 1; while (i < 40) { print(f(i, (i % 7) + 1), " ", edges((-2147483647) - 1, -1)); i = i + 1; } }`;
    const [plain, fast] = TIERS.map((tier) => run(text, {}, { tier }));
    expect(plain.output).toHaveLength(39);
    expect(fast.output).toEqual(plain.output);
  });

  it.each([false, true])('holds no name or string of the script (verify: %s)', (verify) => {
    const text = `
      type planted { planted plantedField; int plantedInt; }
      int plantedGlobal;
      int plantedFunction(planted plantedParameter) { string s = "planted'); }"; plantedParameter.plantedInt = 1; print(s); return 1; }
      void main() { plantedGlobal = plantedFunction(alloc(planted)); }`;
    const sources: string[] = [];
    vi.stubGlobal(
      'Function',
      new Proxy(Function, { construct: (made, args) => (sources.push(`${args}`), made(...args)) }),
    );
    onTestFinished(() => void vi.unstubAllGlobals());
    expect(run(text, { verify }, { tier: 'compiled' }).output).toEqual(["planted'); }"]);
    expect(sources).toHaveLength(1);
    expect(sources[0]).not.toMatch(/planted/);
  });

  it('recurses 200,000 deep', () => {
    const text =
      'int down(int n) { if (n == 0) { gc(); return 0; } object o = alloc(0, 0); return 1 + down(n - 1); } void main() { print(down(200000)); }';
    expect(run(text).output).toEqual(['200000']);
  });
});
