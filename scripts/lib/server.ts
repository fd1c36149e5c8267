import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import serveStatic from 'serve-static';
import { PROJECT_ROOT } from './run.ts';

/** An in-memory response. */
export interface Route {
  body: string | Uint8Array;
  /** The content type. Defaults to HTML. */
  type?: string;
  headers?: Record<string, string>;
}

interface ServerOptions {
  /** The document root. Defaults to the repository. */
  directory?: string;
  /** Defaults to a free port. */
  port?: number;
  /** Headers of every response. */
  headers?: Record<string, string>;
}

/** Starts a static file server on loopback. The returned `routes` map URL paths to responses. */
export async function startServer({
  directory = PROJECT_ROOT,
  port = 0,
  headers = {},
}: ServerOptions = {}) {
  const routes = new Map<string, Route>();
  const sendFile = serveStatic(directory);
  const server = createServer((request, response) => {
    response.setHeaders(new Headers(headers));
    const route = routes.get(request.url ?? '');
    if (route) {
      const type = route.type ?? 'text/html; charset=utf-8';
      response.writeHead(200, { 'content-type': type, ...route.headers }).end(route.body);
    } else {
      sendFile(request, response, () => response.writeHead(404).end('Not found'));
    }
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    routes,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
