import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { buildAtlas } from '../../../scripts/build-atlas.ts';
import { openAtlas, triplesOf } from '../../../src/envs/kg/world/atlas.ts';
import { environment } from '../../../src/envs/kg/environment.ts';
import { generateOn } from '../../../src/envs/kg/generator/generate.ts';

import { LocalGraph } from '../../../src/envs/kg/world/local-graph.ts';
import { canEvaluate, evaluate, superlativeOf } from '../../../src/envs/kg/world/query.ts';
import { remoteGraph } from '../../../src/envs/kg/world/remote-graph.ts';
import { KgWorld } from '../../../src/envs/kg/world.ts';
import { reference } from '../../../src/agents/reference.ts';
import { loadAtlas } from '../../support/atlas.ts';
import { startMockServer } from '../../support/mock-server.ts';
import { playHere, replying } from '../../support/play.ts';
import { startEndpoint } from '../../support/sparql-endpoint.ts';

const ONTOLOGY = { relations: { 'a.b.left': 'a.b', 'a.b.right': 'a.b' }, attributes: ['a.b.size'] };
const FILES = {
  'vocab.json': JSON.stringify({
    relations: Object.keys(ONTOLOGY.relations),
    attributes: ONTOLOGY.attributes,
  }),
  fb_roles: 'a.b a.b.left a.b\na.b a.b.right a.b\n',
};
const servicesAt = (sparql) =>
  environment.services({ sparql }, async ({ name }) => Buffer.from(FILES[name.split('/').at(-1)]));

test('the graph in the page and Oxigraph agree on random queries', async () => {
  const id = fc.nat(7).map((number) => `m.${number}`);
  const relation = fc.constantFrom(...Object.keys(ONTOLOGY.relations));
  const triple = fc.oneof(
    fc.tuple(id, relation, id),
    fc.tuple(id, relation, id),
    fc.tuple(id, relation, id),
    fc.tuple(id, fc.constant('a.b.size'), fc.nat(12)),
  );
  const triples = [...fc.sample(triple, { seed: 3, numRuns: 44 }), ['m.1', 'not.in.ontology', 'm.2']];
  const { query } = fc.letrec((tie) => ({
    query: fc.oneof(
      { maxDepth: 3 },
      fc.record({ kind: fc.constant('hop'), of: fc.record({ kind: fc.constant('entity'), id }), relation }),
      fc.record({ kind: fc.constant('hop'), of: tie('query'), relation }),
      fc.record({ kind: fc.constant('both'), of: tie('query'), and: tie('query') }),
      fc.record({
        kind: fc.constant('best'),
        of: tie('query'),
        attribute: fc.constant('a.b.size'),
        order: fc.constantFrom('max', 'min'),
      }),
    ),
  }));

  const services = servicesAt(await startEndpoint(triples));
  const graphs = [
    new LocalGraph(triples, ONTOLOGY),
    remoteGraph((name, request) => services[name](request, new AbortController().signal)),
  ];
  let withMembers = 0;
  for (const sample of fc.sample(query, { seed: 4, numRuns: 150 }).filter(canEvaluate)) {
    const [local, remote] = await Promise.all(
      graphs.map(async (graph) => ({
        members: (await graph.members(sample)).toSorted(),
        predicates: await graph.predicates(sample),
        glimpse: (await graph.glimpse(sample)).names.length,
        count: superlativeOf(sample) ? undefined : await evaluate(graph, { kind: 'count', of: sample }),
      })),
    );
    expect(local, JSON.stringify(sample)).toEqual(remote);
    withMembers += Number(local.members.length > 0);
  }
  expect(withMembers).toBeGreaterThan(50);
});

test.each([
  [{ status: 503, text: 'Busy' }, 'answered 503: Busy'],
  [{ text: '<html>' }, 'did not answer with SPARQL results'],
  [{ ending: 'cut' }, 'gave no answer'],
])("an endpoint that answers %j is an error, not the agent's failure", async (answer, cause) => {
  const { url, close } = await startMockServer({ '/sparql': async () => answer });
  onTestFinished(close);
  const task = {
    id: '0',
    release: 'v0.2',
    question: '?',
    entities: { x: 'm.1' },
    answer: ['m.2'],
    solution: [],
  };
  const createWorld = (_, { service }) => new KgWorld(task, remoteGraph(service));
  const { result } = await playHere(environment, createWorld, task, replying('Action: get_relations(x)'), {
    services: servicesAt(`${url}/sparql`),
  });
  expect(result).toMatchObject({ status: 'error', score: null, reason: expect.stringContaining(cause) });
});

test('the built-in graph is large and true, and its questions are solved on fresh seeds', async () => {
  const data = buildAtlas();
  expect([...triplesOf(data)].length).toBe(178_494);
  const atlas = openAtlas(data);
  const peru = {
    kind: 'entity',
    id: atlas.subjectsOf('place.country.capital').find((id) => atlas.nameOf(id) === 'Peru'),
  };
  expect(await atlas.glimpse({ kind: 'hop', of: peru, relation: 'place.country.capital' })).toEqual({
    names: ['Lima'],
    size: 1,
  });

  for (const seed of [7, 8, 9]) {
    for (const task of await generateOn(atlas, seed)) {
      const blind = (seat) => reference({ ...seat, task: { ...task, answer: [] } });
      expect((await playHere(environment, () => new KgWorld(task, atlas), task, blind)).result).toMatchObject(
        { title: task.title, score: 1 },
      );
    }
  }

  const draws = [];
  for (let seed = 0; seed < 15; seed++)
    draws.push(...(await generateOn(atlas, seed, ['capital-of-richest-1', 'capital-of-richest-2'])));
  expect(draws).toHaveLength(30);
  expect(new Set(draws.map(({ question }) => question)).size).toBeGreaterThanOrEqual(25);
  expect(new Set(draws.map(({ answer }) => String(answer))).size).toBeGreaterThanOrEqual(8);
});

test('a question that names a country has the answer that its words give', async () => {
  const atlas = await loadAtlas();
  const from = async (ids, relation) => {
    const reached = ids.map((id) => atlas.members({ kind: 'hop', of: { kind: 'entity', id }, relation }));
    return [...new Set((await Promise.all(reached)).flat())];
  };
  const wrong = [];
  for (let seed = 0; seed < 40; seed++) {
    for (const task of await generateOn(atlas, seed, ['count-currencies-1', 'capital-of-richest-1'])) {
      const [language, country] = Object.values(task.entities);
      const [continent] = await from([country], 'place.country.continent');
      const [of, and] = [
        { kind: 'hop', of: { kind: 'entity', id: language }, relation: 'culture.language.countries' },
        { kind: 'hop', of: { kind: 'entity', id: continent }, relation: 'place.continent.countries' },
      ];
      const shared = { kind: 'both', of, and };
      const others = (await atlas.members(shared)).filter((id) => id !== country);
      const richest = await atlas.members({
        kind: 'best',
        of: shared,
        attribute: 'place.country.gdp',
        order: 'max',
      });
      const answer =
        task.kind === 'count-currencies'
          ? (await from(others, 'place.country.currencies')).length
          : await from(richest, 'place.country.capital');
      if (String(answer) !== String(task.answer)) wrong.push(`${task.id} of seed ${seed}`);
    }
  }
  expect(wrong).toEqual([]);
});
