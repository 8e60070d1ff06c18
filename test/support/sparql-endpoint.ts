import { createServer } from 'node:http';
import { Store } from 'oxigraph';
import { onTestFinished } from 'vitest';
import { NAMESPACE } from '../../src/envs/kg/world/sparql.ts';

const term = (value) =>
  typeof value === 'number'
    ? `"${value}"^^<http://www.w3.org/2001/XMLSchema#double>`
    : `<${NAMESPACE}${value}>`;

export const asNTriples = (triples) => triples.map((triple) => `${triple.map(term).join(' ')} .\n`).join('');

/** Serves triples from Oxigraph on loopback until the test ends, and gives the endpoint's address. */
export async function startEndpoint(triples) {
  const store = new Store();
  store.load(asNTriples(triples), {
    format: 'application/n-triples',
  });
  const server = createServer(async (request, response) => {
    const query = new URLSearchParams(Buffer.concat(await request.toArray()).toString()).get('query');
    response.setHeader('access-control-allow-origin', '*');
    try {
      response.end(store.query(query, { results_format: request.headers.accept }));
    } catch (error) {
      response.writeHead(400).end(error.message);
    }
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/sparql`;
}
