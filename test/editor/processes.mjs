// The processes that this one has started, however indirectly. Other editors may be running beside ours.
import { execFileSync } from 'node:child_process';

function table() {
  const rows = execFileSync('ps', ['-eo', 'pid=,ppid=,etime=,stat=,args='], { encoding: 'utf8' }).trim().split('\n');
  return rows
    .map((row) => row.trim().split(/\s+/))
    .filter(([, , , state]) => !state.startsWith('Z'))
    .map(([pid, parent, age, , ...words]) => ({
      pid: Number(pid),
      parent: Number(parent),
      age,
      command: words.join(' '),
    }))
    .sort((a, b) => b.age.localeCompare(a.age, 'en', { numeric: true }));
}

/** The ids of those whose command line matches, the oldest first. */
export function ourProcesses(pattern) {
  const rows = table();
  const parents = new Map(rows.map(({ pid, parent }) => [pid, parent]));
  const isOurs = (pid) => pid === process.pid || (parents.has(pid) && isOurs(parents.get(pid)));
  return rows.filter(({ parent, command }) => pattern.test(command) && isOurs(parent)).map(({ pid }) => pid);
}

/** An orphan is no longer our descendant, so it has to be looked for by its id. */
export function stillRunning(ids) {
  return table()
    .map(({ pid }) => pid)
    .filter((pid) => ids.includes(pid));
}

export const ADAPTER = /dist\/adapter\.js/;
export const ANY_HELPER = /tricolor.*\/dist\/[\w-]+\.js/;
export const EXTENSION_HOST = /--type=extensionHost/;
