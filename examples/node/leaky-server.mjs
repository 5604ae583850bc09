// A server that leaks, and sends itself requests. docs/live-node.md finds the leak.
import { EventEmitter, once } from 'node:events';
import http from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';

const settings = new EventEmitter().setMaxListeners(0);

class Session {
  constructor(user) {
    this.user = user;
    this.orders = Array.from({ length: 1000 }, (_, id) => ({ id, price: id % 90 }));
  }
}

class Page {
  constructor({ user, orders }) {
    this.lines = orders.map(({ id, price }) => `${user}: order ${id} costs ${price}`);
  }
}

function handle(request, response) {
  const session = new Session(request.url.slice(1));
  const page = new Page(session);
  settings.on('change', function onChange(currency) {
    session.currency = currency;
  });
  response.end(page.lines.join('\n'));
}

const server = http.createServer(handle).listen(0, '127.0.0.1');
await once(server, 'listening');
const origin = `http://127.0.0.1:${server.address().port}`;
console.log(`Listening at ${origin}`);

for (let user = 1; user <= 3000; user++) {
  const [reply] = await once(http.get(`${origin}/user${user}`, { agent: false }), 'response');
  await once(reply.resume(), 'end');
  await sleep(30);
}
server.close();
