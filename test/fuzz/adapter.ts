// The real adapter gets requests in any order, with stale ids and wrong types, and without waiting for it to stop.
// Each must get an answer or an error that is meant for a user, and the run's thread must live.
// The seed fixes the choices; which of them meet a running script depends on timing, so a finding lists its requests.
import fs from 'node:fs';
import path from 'node:path';
import { Dice } from '../../core/check/programs/dice';
import { SAMPLES } from '../stored/samples';
import { AdapterClient } from './adapter-client';
import { soundRequests } from './adapter-requests';
import { SCRIPT } from './conditions';
import { damageValue } from './damage';
import { damagedFile } from './stored-files';

const NO_ANSWER_MS = 40_000;
const REMEMBERED = 12;
/** Where a reply's lists have ids that a later request calls by another name. */
const ID_NAMES = { threads: 'threadId', stackFrames: 'frameId', spaces: 'space', sites: 'site' };
/** What `dispatch` says of an error that was not meant for a user. */
const FAULT = /^'[\w/]+' failed: /;
const OPENING = ['initialize', 'launch', 'setExceptionBreakpoints', 'configurationDone'];
/** As an editor does at a stop, so that ids are often fresh. */
const LOOKING = [
  'threads',
  'stackTrace',
  'scopes',
  'variables',
  'variables',
  'evaluate',
  'tricolor/overview',
  'tricolor/position',
];

class Memory {
  private readonly values = new Map<string, unknown[]>();

  note(body: unknown) {
    const add = (key: string, value: unknown) =>
      this.values.set(key, [value, ...(this.values.get(key) ?? [])].slice(0, REMEMBERED));
    JSON.stringify(body, (key, value) => {
      if (Object.hasOwn(ID_NAMES, key) && Array.isArray(value))
        value.forEach((item) => add(ID_NAMES[key], item.id ?? item.name));
      else if (typeof value === 'string' && /^0x[\da-f]{4,8}$/.test(value)) add('address', value);
      else if (value) add(key, value);
      return value;
    });
  }

  recall(dice: Dice, key: string) {
    const values = this.values.get(key);
    return values && (dice.chance(50) ? values[0] : dice.pick(values));
  }
}

export async function tryAdapter(seed: number, requests = 600): Promise<string[]> {
  const dice = new Dice(seed);
  const client = new AdapterClient();
  const program = path.join(client.folder, 'fuzz.gcs');
  // A run that comes to its end takes the session with it, so this one never does.
  fs.writeFileSync(
    program,
    SCRIPT.replace('zero < 3', 'true').replace('print(zero);', 'if (zero < 4) { print(zero); }'),
  );
  const memory = new Memory();
  const sound = soundRequests(dice, program, (key, fallback) => memory.recall(dice, key) ?? fallback);
  const [outcomes, sent]: string[][] = [[], []];
  let fail: (error: Error) => void;
  const failed = new Promise<never>((_, reject) => (fail = reject));
  const report = (what: string) => fail(new Error(`${what}\n  after ${sent.slice(-3).join(' ').slice(0, 900)}`));
  let isOver = false;
  client.on('stopped', ({ body }) => memory.note(body));
  // A search of a run that never ends goes on until it is cancelled.
  client.on('progressStart', ({ body }) => client.send('cancel', body).catch(() => {}));
  client.on('terminated', ({ body }) => (body?.failure ? report(body.failure) : (isOver = true)));
  void client.exited.then(() => report('the adapter has ended'));

  async function send(command: string, args: unknown) {
    sent.push(`${command} ${JSON.stringify(args)}`);
    const request = sent.at(-1)!.slice(0, 300);
    const timer = setTimeout(() => report(`no answer to ${request}`), NO_ANSWER_MS);
    try {
      memory.note((await Promise.race([client.send(command, args), failed])).body);
      outcomes.push('answered');
    } catch (error) {
      if (FAULT.test(error.message) || /\n\s+at /.test(error.message)) report(`${error.message}, for ${request}`);
      outcomes.push('refused');
    } finally {
      clearTimeout(timer);
    }
  }

  function sendDamagedFile() {
    const name = dice.pick(SAMPLES.filter((each) => !each.startsWith('suite')));
    fs.writeFileSync(path.join(client.folder, name), damagedFile(dice, name));
    return send('restart', { arguments: { program: name } });
  }

  async function play() {
    const sendAny = (command = dice.pick(Object.keys(sound))) =>
      send(command, dice.chance(30) ? damageValue(dice, sound[command]()) : sound[command]());
    for (const command of OPENING) {
      while (dice.chance(60)) await sendAny(dice.pick(Object.keys(sound).filter((name) => name !== 'initialize')));
      await send(command, sound[command]());
    }
    while (outcomes.length < requests && !isOver) {
      if (dice.chance(5)) await Promise.all(Array.from({ length: 6 }, () => sendAny()));
      else if (dice.chance(6)) await send('pause', {});
      else if (dice.chance(8)) for (const command of LOOKING) await sendAny(command);
      else if (dice.between(1, 500) === 1) await sendDamagedFile();
      else await sendAny();
    }
  }

  try {
    await Promise.race([play(), failed]);
    return outcomes;
  } finally {
    isOver = true;
    await client.close();
  }
}
