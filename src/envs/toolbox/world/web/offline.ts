import { LANGUAGES, type Language } from '../../../../../fixtures/toolbox/words.ts';
import { InputError } from '../../../../core/errors.ts';
import { Random } from '../../../../core/random.ts';
import { bytesOf } from '../attachments.ts';
import { normalise } from '../../grader/check.ts';
import { fill, inLanguage } from '../phrase.ts';
import { Recent } from '../recent.ts';
import type { WebNoise } from '../../task.ts';
import { makeFacts, type Facts } from './facts.ts';
import { pageLines, text, type Cookies, type Page, type Resource, type Web } from './page.ts';
import { indexPages, type Search } from './search.ts';
import { READING_SITES } from './sites/reading.ts';
import { siteUrl, type Handler, type Press } from './sites/site.ts';
import { UTILITY_SITES } from './sites/utilities.ts';

const OUTAGE_CHANCE = 0.12;
const WIKI = 'wiki.example';
export const OUTAGE = '503 Service Unavailable. Try again.';

/** All sites of one seed. Episodes share them, so nothing in them changes. */
export interface Sites {
  facts: Facts;
  pages: Map<string, Page>;
  handlers: Map<string, Handler>;
  search: Search;
}

/** The index is made at the first search. */
function searchOf(listed: Page[]): Search {
  let index: Search | undefined;
  return (...query) => (index ??= indexPages(listed))(...query);
}

export function buildSites(seed: number, noise: readonly WebNoise[]): Sites {
  const facts = makeFacts(seed);
  const [pages, handlers, listed] = [new Map<string, Page>(), new Map<string, Handler>(), [] as Page[]];
  for (const language of LANGUAGES) {
    const press: Press = {
      facts,
      language,
      has: (kind) => noise.includes(kind),
      t: (value) => inLanguage(value, language),
      say: (phrase, values) =>
        text(fill(phrase, language, values, new Random(seed, fill(phrase, 'en', values)).int(0, 5))),
      url: (host, path) => siteUrl(host, language, path),
      publish(page, unlisted) {
        pages.set(page.url, page);
        if (!unlisted) listed.push(page);
      },
      serve: (url, answer) => handlers.set(url, answer),
    };
    for (const site of [...READING_SITES, ...UTILITY_SITES]) site(press);
  }
  return { facts, pages, handlers, search: searchOf(listed) };
}

const built = new Recent<Sites>(4);

export const sitesOf = (seed: number, noise: readonly WebNoise[]): Sites =>
  built.get([seed, noise], () => buildSites(seed, noise));

/** A web that has only these pages. */
function fixedSites(listed: Page[]): Omit<Sites, 'facts'> {
  const pages = new Map(listed.map((page) => [page.url, page]));
  return { pages, handlers: new Map(), search: searchOf(listed) };
}

function parseAddress(address: string): URL {
  const whole = /^[a-z]+:\/\//i.test(address.trim()) ? address : `https://${address.trim()}`;
  if (!URL.canParse(whole)) throw new InputError('That is not a web address.');
  const url = new URL(whole);
  if (url.hostname.endsWith('.example')) return url;
  throw new InputError(`${url.hostname || 'That address'} cannot be reached. Find sites with search_web.`);
}

/**
 * One episode's access to the sites. Outages depend on the address and the attempt, never on the clock or the order
 * of calls.
 */
export function offlineWeb(seed: number, noise: WebNoise[], language: Language, pages?: Page[]): Web {
  const tried = new Set<string>();
  const fixed = pages && fixedSites(pages);
  const sites = (): Omit<Sites, 'facts'> => fixed ?? sitesOf(seed, noise);

  async function open(address: string, cookies: Cookies): Promise<Resource> {
    const { hostname, pathname, searchParams } = parseAddress(address);
    const url = `https://${hostname.replace(/^www\./, '')}${pathname.replace(/\/+$/, '') || `/${language}`}`;
    const isFirst = !tried.has(url);
    tried.add(url);
    if (isFirst && noise.includes('outages') && new Random('outage', seed, url).chance(OUTAGE_CHANCE))
      throw new InputError(OUTAGE);
    const found = sites().handlers.get(url)?.(searchParams, cookies) ?? sites().pages.get(url);
    if (!found) throw new InputError(`404 Not Found: ${url}`);
    return found;
  }

  return {
    open,
    async download(address) {
      const found = await open(address, new Set());
      if ('file' in found) return bytesOf(found.file);
      return new TextEncoder().encode(
        pageLines(found)
          .slice(found.title === 'JSON' ? 2 : 0)
          .join('\n'),
      );
    },
    search: async (query, page) => sites().search(query, page),
    async wiki(entity) {
      const hits = sites().search(entity, 1, WIKI);
      const exact = hits.find(({ title }) => normalise(title) === normalise(entity));
      return (exact && sites().pages.get(exact.url)) ?? hits;
    },
  };
}
