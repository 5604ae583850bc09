import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { beforeAll, expect, it } from 'vitest';
import { JDK } from '../../../scripts/runtimes.mjs';
import { tryDamaged } from '../../proof/dump-trial';
import { classNamed, instancesOf, open } from '../answers/heaps';
import { describeWith } from '../runtimes';
import { scratchFiles } from '../v8/snapshots';

const SOURCE = fileURLToPath(new URL('Shop.java', import.meta.url));
const file = scratchFiles();

describeWith(JDK, 'a dump that HotSpot wrote', (javac) => {
  const tool = (name) => javac.replace(/javac(?=(\.exe)?$)/, name);

  /** Gives what the JVM's class histogram says of some classes whose instances do not come and go. */
  async function runShop(dump, options, whileWaiting?) {
    const quick = ['-Xmx64m', '-XX:TieredStopAtLevel=1', '-Dfile.encoding=UTF-8', '-Dstdout.encoding=UTF-8'];
    const java = spawn(tool('java'), [...quick, ...options, '-cp', path.dirname(dump), 'Shop', dump]);
    const closed = once(java, 'close');
    let printed = '';
    try {
      for await (const text of java.stdout.setEncoding('utf8')) if (/^Total/m.test((printed += text))) break;
      whileWaiting?.(java.pid);
    } finally {
      java.stdin.end();
      await closed;
    }
    return [...printed.matchAll(/(\d+) +(\d+) +(\[L)?(Shop\$\w+);?$/gm)].map(([, count, bytes, array, name]) => ({
      name: array ? `${name}[]` : name,
      count: Number(count),
      shallowSize: Number(bytes),
    }));
  }

  let answers, histogram;
  beforeAll(async () => {
    execFileSync(javac, ['-J-XX:TieredStopAtLevel=1', '-encoding', 'UTF-8', '-d', file(''), SOURCE], { stdio: 'pipe' });
    histogram = await runShop(file('plain.hprof'), [], (pid) =>
      execFileSync(tool('jcmd'), [String(pid), 'GC.heap_dump', '-all', '-gz=1', file('zipped.hprof.gz')]),
    );
    answers = await open(file('plain.hprof'));
  }, 120_000);

  const only = (name) => instancesOf(answers, `Shop$${name}`)[0];
  const expectClasses = (dump, rows) => {
    expect(rows.length).toBeGreaterThan(15);
    expect(rows.map(({ name }) => classNamed(dump, name))).toMatchObject(rows);
  };
  const referencesOf = (object) => answers.references({ object: object.id, count: 100 }).rows;
  const staticField = (field) => {
    const shop = answers.search({ text: 'class Shop', count: 100 }).rows.find(({ name }) => name === 'class Shop');
    return referencesOf(shop).find(({ name }) => name === `.${field}`).object;
  };

  it('has the counts and sizes of the JVM’s own histogram, and calls the sizes estimates', () => {
    expectClasses(answers, histogram);
    expect(answers.overview().capabilities).toMatchObject({ exactSizes: false, stableIds: false, addresses: true });
  });

  it.each([
    [['-XX:-UseCompressedOops', '-XX:-UseCompressedClassPointers', '-XX:+UseSerialGC'], /16-byte headers, 8-byte ref/],
    [['-XX:+UseZGC'], /8-byte references/],
    [['-XX:ObjectAlignmentInBytes=32', '-XX:+UseG1GC'], /32-byte alignment/],
  ])('has them with %j too', async (options, layout) => {
    const dump = file(`${options[0].replace(/\W/g, '')}.hprof`);
    const rows = await runShop(dump, options);
    const other = await open(dump);
    expectClasses(other, rows);
    expect(other.overview().caveats[0]).toMatch(layout);
  });

  it('is read from all the members of a gzip file', async () => {
    const zipped = fs.readFileSync(file('zipped.hprof.gz'), 'latin1');
    expect(zipped.split('\x1f\x8b\x08').length).toBeGreaterThan(3);
    expectClasses(await open(file('zipped.hprof.gz')), histogram);
  });

  it.each([
    ['Line', 600, '.orders → [*] → .lines → [*]'],
    ['Inherited', 300, '.orders → [*] → .inherited'],
    ['InMap', 20, '.cache → value'],
    ['InLinkedMap', 50, '.linked → value'],
    ['InTreeMap', 50, '.sorted → value'],
    ['InConcurrentMap', 50, '.concurrent → value'],
    ['AsKey', 1, '.keyed → key'],
    ['InSet', 1, '.members → member'],
    ['InLinkedList', 50, '.queue → element'],
    ['InImmutableList', 1, '.fixed → [*]'],
    ['InWeakMap', 1, '.weakMap → value'],
    ['Captured', 1, '.listener → captured variable'],
    ['BesideReferent', 1, '.references → [*] → .referent'],
    ['Größe', 1, '.𝒳é'],
  ])('says why %s is alive as the program would', (name, count, steps) => {
    const { groups } = answers.classPaths({ class: classNamed(answers, `Shop$${name}`).id });
    expect(groups).toMatchObject([{ count, text: `class Shop → ${steps}` }]);
  });

  it('keeps apart like static fields of two classes', () => {
    const { groups } = answers.classPaths({ class: classNamed(answers, 'Shop$Twin').id });
    expect(groups.map(({ text }) => text).sort()).toEqual(['class Shop → .twin', 'class Shop$Line → .twin']);
  });

  it('names the frame and the thread that hold an object', () => {
    const line =
      fs
        .readFileSync(SOURCE, 'utf8')
        .split('\n')
        .findIndex((text) => text.includes('.dumpHeap(')) + 1;
    const [local, perThread] = ['OnStack', 'InThreadLocal'].map(
      (name) => answers.paths({ object: only(name).id }).paths[0],
    );
    expect(local.text).toBe(`Shop.main(Shop.java:${line}) in thread "main" → local variable`);
    expect(perThread.steps.map(({ sentence }) => sentence)).toEqual([
      'java.lang.Thread is a root (a live thread, "main")',
      'java.lang.Thread holds Shop$InThreadLocal as the value of the ThreadLocal Shop.perThread',
    ]);
  });

  it('tells the strength of a referent by the subclass', () => {
    const { rows } = answers.retainers({ object: only('Finalizable').id });
    expect([...new Set(rows.map(({ name, strength }) => `${strength} ${name}`))].sort()).toEqual([
      'strong .finalizable',
      'weak .referent (final)',
      'weak .referent (phantom)',
      'weak .referent (weak)',
    ]);
    expect(answers.paths({ object: only('Softly').id })).toMatchObject({
      status: 'weakly-held',
      summary: expect.stringMatching(/soft reference keeps it/),
    });
  });

  it('reads strings of both encodings, up to 1,024 characters', () => {
    const strings = referencesOf(staticField('texts')).filter(({ internal }) => !internal);
    expect(strings.map(({ object }) => answers.object({ object: object.id }).text)).toEqual([
      ...['plain', 'café \u0080ÿ', '日本語 😀', 'nul\0 lone\ud800', ''],
      ...['long'.repeat(256), '長'.repeat(1024)],
    ]);
  });

  it('counts what a map retains, and offers only cuts that a program can make', () => {
    expect(staticField('cache').retainedSize / (20 * 100_001)).toBeCloseTo(1, 2);
    const cutOf = (name) => answers.cut({ class: classNamed(answers, `Shop$${name}`).id }).references;
    expect(['InMap', 'InImmutableList', 'Captured'].map((name) => cutOf(name).map(({ sentence }) => sentence))).toEqual(
      ['cache', 'fixed', 'listener'].map((field) => [`clear the static field ${field} of class Shop`]),
    );
  });

  it('is read or refused when damaged', async () => {
    for (let seed = 0; seed < 2; seed++) await tryDamaged(fs.readFileSync(file('plain.hprof')), seed);
  });
});
