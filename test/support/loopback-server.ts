import { once } from 'node:events';
import { createServer } from 'node:http';

/** A server on this machine that answers 404 to everything, and counts connections and requests. Close it afterwards. */
export async function startLoopbackServer() {
  const server = createServer((_request, response) => response.writeHead(404).end());
  const handle = {
    connections: 0,
    requests: 0,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
  server.on('connection', () => handle.connections++);
  server.on('request', () => handle.requests++);
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return Object.assign(handle, { url: `http://127.0.0.1:${server.address().port}/` });
}
