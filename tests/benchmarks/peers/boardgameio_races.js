// Hivemind on boardgame.io's server and stock client, in the setting that suits it best: two plays
// 20 ms apart, over round trips of 100 ms and 10 ms that each vary by 5 ms either way.
const { startServer } = require('./boardgameio_server');
const net = require('net');
const { once } = require('events');
const { setTimeout: sleep } = require('timers/promises');
const { Client } = require('boardgame.io/client');
const { SocketIO } = require('boardgame.io/multiplayer');
const game = require('./boardgameio_hivemind').Hivemind;

const TRIALS = 40;

async function until(test) {
  for (let i = 0; i < 4000; i++) { if (test()) return; await sleep(5); }
  throw new Error(`timed out: ${test}`);
}

async function relay(port, roundTrip) {
  const server = net.createServer({ noDelay: true }, (near) => {
    const far = net.connect({ port, host: '127.0.0.1', noDelay: true });
    for (const [from, to] of [[near, far], [far, near]]) {
      let last = Promise.resolve();
      const later = (deliver) => {
        last = Promise.all([last, sleep((roundTrip + 10 * Math.random() - 5) / 2)]).then(deliver);
      };
      from.on('data', (data) => later(() => to.write(data)));
      from.on('close', () => later(() => to.end())).on('error', () => {});
    }
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return server.address().port;
}

async function connect(port, matchID, playerID, credentials) {
  const socketOpts = { transports: ['websocket'], forceNew: true };
  const multiplayer = SocketIO({ server: `127.0.0.1:${port}`, socketOpts });
  const client = Client({ game, multiplayer, matchID, playerID, credentials, debug: false });
  client.start();
  await until(() => client.getState());
  return client;
}

async function table(server, ports) {
  const { matchID, credentials } = await server.match(game.name, { hands: [[1, 20], [2, 21]] });
  const seats = await Promise.all(ports.map((port, i) => connect(port, matchID, String(i), credentials[i])));
  for (const seat of seats) seat.moves.ready();
  await until(() => seats.every((seat) => seat.getState().ctx.phase === 'playing'));
  return seats;
}

async function inOrder(server, roundTrips) {
  const ports = await Promise.all(roundTrips.map((roundTrip) => relay(server.port, roundTrip)));
  const tables = await Promise.all(Array.from({ length: TRIALS }, () => table(server, ports)));
  const results = await Promise.all(tables.map(async (seats, i) => {
    await sleep(100 + i * 37);
    seats[0].moves.play(1);
    await sleep(20);
    seats[1].moves.play(2);
    await sleep(500);
    const { G } = seats[0].getState();
    for (const seat of seats) seat.stop();
    return !G.lost && G.stack.length === 2;
  }));
  return `${results.filter(Boolean).length} of ${TRIALS}`;
}

(async () => {
  console.error = () => {};
  const server = await startServer();
  try {
    console.log(`slow player first: ${await inOrder(server, [100, 10])}`);
    console.log(`fast player first: ${await inOrder(server, [10, 100])}`);
  } finally {
    await server.stop();
  }
  process.exit();
})();
