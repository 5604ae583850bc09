// Leaks 100 sessions before each snapshot, and writes one to each path that it is given.
// eslint-disable-next-line @typescript-eslint/no-require-imports
const v8 = require('node:v8');

class LeakedSession {
  constructor(number) {
    this.user = `user ${number}`;
    this.history = new Array(2000).fill(number);
  }
}

const markup = '<img src=x onerror=alert(1)><b>bold</b>';
const hostile = Object.create({ [Symbol.toStringTag]: markup });
hostile.note = [markup, 'and a needle'].join(' ');
globalThis.hostile = { [markup]: hostile };
globalThis.sessionListeners = [];

function connect(number) {
  const session = new LeakedSession(number);
  globalThis.sessionListeners.push(function onBroadcast() {
    return session;
  });
}

for (const path of process.argv.slice(2)) {
  for (let count = 0; count < 100; count++) connect(globalThis.sessionListeners.length);
  v8.writeHeapSnapshot(path);
}
