import { LABELS, SAYS } from '../../../../../fixtures/toolbox/phrases.ts';
import { w, type Language, type Words } from '../../../../../fixtures/toolbox/words.ts';
import { unfill } from '../../world/phrase.ts';
import { call } from '../../tools.ts';
import { hitsIn } from '../../world/web/hits.ts';
import {
  all,
  article,
  discover,
  fetchPage,
  linksIn,
  rowsIn,
  search,
  titleOf,
  townWith,
} from '../../solver/steps.ts';
import { aliasesOf, exactly, named, type Steps, type Template } from './template.ts';

const READING: Template['tools'] = ['search_web', 'search_wiki', 'fetch_url'];

/** Finds the buyer in the newest report, because an earlier report may be a rumour. */
function* buyerOf(town: string): Steps<string | undefined> {
  const { mill = '' } = unfill(SAYS.mill, town);
  const hits = (yield* search(mill, 'news')).filter(({ title }) => title.startsWith(mill));
  const reports = yield* all(
    'I read every report, and will trust the newest.',
    hits.map(({ url }) => call('fetch_url', { url })),
  );
  const dateOf = (report: string): string => unfill(SAYS.published, report).date ?? '';
  const [newest = ''] = reports.sort((a, b) => dateOf(b).localeCompare(dateOf(a)));
  return unfill(SAYS.sale, newest).firm;
}

function* homeOf(firm?: string): Steps<string> {
  const hit = (yield* search(firm)).find(({ title, url }) => title === firm && !url.includes('//wiki.'));
  return yield* fetchPage("I open the firm's own site.", hit?.url);
}

function* chiefsOf(firm?: string): Steps<string[][]> {
  return rowsIn(yield* fetchPage('Its leaders have a page.', linksIn(yield* homeOf(firm))[0]?.url));
}

function* productsOf(firm?: string): Steps<string[]> {
  const links = linksIn(yield* homeOf(firm)).filter(({ url }) => url.includes('/products/'));
  return yield* all(
    'I read all its product pages at once.',
    links.map(({ url }) => call('fetch_url', { url })),
  );
}

function* firmOf(sector = '', town = ''): Steps<string | undefined> {
  const described = (yield* search(`${town} ${sector}`, 'wiki')).map(({ snippet }) =>
    unfill(SAYS.firm, snippet),
  );
  return described.find((firm) => firm.sector === sector && firm.town === town)?.firm;
}

function* winnerAt(town: string, year?: string): Steps<string | undefined> {
  const hits = yield* search(`${town} ${/\w/.test(town) ? 'festival' : '艺术节'}`, 'news');
  const page = yield* fetchPage(
    'This lists the winners.',
    hits.find(({ title }) => title.includes(town))?.url,
  );
  return rowsIn(page).find(([when]) => when === year)?.[1];
}

function* paperOn(topic?: string): Steps<string> {
  const hit = (yield* search(topic, 'journal')).find(
    ({ snippet }) => unfill(SAYS.paper, snippet).topic === topic,
  );
  return yield* fetchPage('This is the paper.', hit?.url);
}

/** The author's trade distinguishes them from another person with the same name. */
function* birthplaceOfAuthor(paper: string): Steps<string | undefined> {
  const { person = '', trade = '' } = unfill(SAYS.firstAuthor, paper);
  let page = yield* article(person);
  const hit = hitsIn(page).find(({ title }) => title.startsWith(person) && title.includes(trade));
  if (hit) page = yield* fetchPage(`Two people have that name, and I want the ${trade}.`, hit.url);
  return unfill(SAYS.born, page).town;
}

function* directory(language: Language): Steps<string[][]> {
  const rows: string[][] = [];
  for (let url: string | undefined = yield* discover('directory', language); url;) {
    const page: string = yield* fetchPage('I read on in the directory.', url);
    rows.push(...rowsIn(page));
    url = linksIn(page).find(({ text }) => text === LABELS.next[language])?.url;
  }
  return rows;
}

export const DEEP_SEARCH: Template[] = [
  {
    id: 'town-founded',
    domain: 'geography',
    level: 1,
    request: w(
      'In which year was the town with the {landmark} founded?',
      '以{landmark}闻名的城镇建于哪一年？',
    ),
    tools: READING,
    sites: ['wiki'],
    make({ random, facts }) {
      const { landmark, founded, name } = random.pick(facts.towns);
      return { slots: { landmark }, check: exactly(founded), milestones: [name, founded] };
    },
    *solve({ slots }) {
      return unfill(SAYS.settled, yield* townWith(slots.landmark)).year;
    },
  },
  {
    id: 'founder-born',
    domain: 'business',
    level: 1,
    request: w('In which year was the founder of {firm} born?', '{firm}的创始人出生于哪一年？'),
    tools: READING,
    sites: ['wiki'],
    make({ random, facts }) {
      const { name, founder } = random.pick(facts.firms);
      return {
        slots: { firm: name },
        check: exactly(founder.born),
        milestones: [founder.name, founder.born],
      };
    },
    *solve({ slots }) {
      const { person } = unfill(SAYS.founder, yield* article(slots.firm));
      return unfill(SAYS.born, yield* article(person)).year;
    },
  },
  {
    id: 'festival-winner',
    domain: 'arts',
    level: 2,
    request: w(
      'My aunt, who sells bicycles, once stayed in the town with the {landmark}. Who won the prize at its festival in {year}?',
      '我那位卖自行车的姑姑曾在有{landmark}的城镇住过。{year}年该镇艺术节的获奖者是谁？',
    ),
    tools: READING,
    sites: ['wiki', 'news'],
    make({ random, facts, language }) {
      const { town, winners } = random.pick(facts.festivals);
      const { year, person } = random.pick(winners);
      return {
        slots: { landmark: town.landmark, year },
        check: named(person.name, language),
        milestones: [town.name, person.name],
      };
    },
    *solve({ slots }) {
      return yield* winnerAt(titleOf(yield* townWith(slots.landmark)), slots.year);
    },
  },
  {
    id: 'product-price',
    domain: 'retail',
    level: 2,
    request: w(
      'The {sector} firm of {town} launched a product in {year}. How many crowns does it cost today?',
      '{town}的那家{sector}企业在{year}年推出过一款产品，它现在卖多少克朗？',
    ),
    tools: READING,
    sites: ['wiki'],
    make({ random, facts }) {
      const { name, sector, town, products } = random.pick(facts.firms);
      const product = random.pick(products);
      return {
        slots: { sector, town: town.name, year: product.launched },
        check: exactly(product.price),
        milestones: [name, product.name, product.price],
      };
    },
    *solve({ slots }) {
      const pages = yield* productsOf(yield* firmOf(slots.sector, slots.town));
      return unfill(SAYS.price, pages.find((page) => unfill(SAYS.launched, page).year === slots.year) ?? '')
        .price;
    },
  },
  {
    id: 'author-town',
    domain: 'science',
    level: 2,
    request: w(
      'In which town was the first author of the study of {topic} born?',
      '研究{topic}的那篇论文，其第一作者出生在哪座城镇？',
    ),
    tools: READING,
    sites: ['journal', 'wiki'],
    make({ random, facts, language }) {
      const { topic, authors } = random.pick(facts.papers);
      const [{ name, town }] = authors;
      return { slots: { topic }, check: named(town.name, language), milestones: [name, town.name] };
    },
    *solve({ slots }) {
      return yield* birthplaceOfAuthor(yield* paperOn(slots.topic));
    },
  },
  {
    id: 'town-population',
    domain: 'demography',
    level: 2,
    request: w(
      'I am after the town with the {landmark}, founded, if I remember rightly, in {roughly}. What was its population at the latest census?',
      '我要找有{landmark}的那座城镇，没记错的话它建于{roughly}年。最近一次普查时它有多少人口？',
    ),
    tools: READING,
    sites: ['wiki', 'stats'],
    make({ random, facts }) {
      const { landmark, founded, name, population } = random.pick(facts.towns);
      return {
        slots: { landmark, roughly: founded + random.int(2, 6) },
        check: exactly(population),
        milestones: [name, population],
      };
    },
    *solve({ slots, language }) {
      const town = titleOf(yield* townWith(slots.landmark));
      const portal = yield* fetchPage('The portal has the census.', yield* discover('stats', language));
      const census = yield* fetchPage(
        'I read the census.',
        linksIn(portal).find(({ url }) => url.endsWith('.csv'))?.url,
      );
      return census
        .split('\n')
        .filter((line) => line.startsWith(`${town},`))
        .sort()
        .at(-1)
        ?.split(',')[2];
    },
  },
  {
    id: 'mill-chief',
    domain: 'history',
    level: 3,
    request: w(
      'The town with the {landmark} has one mill, which a firm bought. Who ran that firm in the year when the town was flooded?',
      '有{landmark}的城镇只有一座磨坊，它被一家企业收购了。该镇发洪水的那一年，这家企业的负责人是谁？',
    ),
    tools: READING,
    sites: ['wiki', 'news'],
    noise: ['scattered-dates'],
    make({ random, facts, language }) {
      const { town, buyer } = random.pick(facts.sales);
      const { name } = random.pick(
        buyer.chiefs.filter(({ from, to }) => from <= town.flood && town.flood <= to),
      ).person;
      return {
        slots: { landmark: town.landmark },
        check: named(name, language),
        milestones: [town.mill, buyer.name, name],
      };
    },
    *solve({ slots }) {
      const town = yield* townWith(slots.landmark);
      const year = Number(unfill(SAYS.flood, town).year);
      const chiefs = yield* chiefsOf(yield* buyerOf(town));
      return chiefs.find(([, from, to]) => Number(from) <= year && year <= Number(to))?.[0];
    },
  },
  {
    id: 'buyer-founder',
    domain: 'genealogy',
    level: 3,
    request: w(
      'A firm bought the only mill of the town with the {landmark}. Which river runs through the birthplace of the founder of that firm?',
      '一家企业收购了有{landmark}的城镇里唯一的磨坊。这家企业创始人的出生地有哪条河流经？',
    ),
    tools: READING,
    sites: ['wiki', 'news'],
    noise: ['scattered-dates'],
    make({ random, facts, language }) {
      const { town, buyer } = random.pick(
        facts.sales.filter((sale) => sale.buyer.founder.town !== sale.town),
      );
      const { river } = buyer.founder.town;
      return {
        slots: { landmark: town.landmark },
        check: { type: 'text', aliases: [...aliasesOf(river, language), ...riverNames(river)] },
        milestones: [town.mill, buyer.name, buyer.founder.name, river],
      };
    },
    *solve({ slots }) {
      const { person } = unfill(
        SAYS.founder,
        yield* article(yield* buyerOf(yield* townWith(slots.landmark))),
      );
      return unfill(SAYS.river, yield* article(unfill(SAYS.born, yield* article(person)).town)).river;
    },
  },
  {
    id: 'town-firms',
    domain: 'economics',
    level: 3,
    request: w(
      'Name every firm that is based in the town with the {landmark}.',
      '请列出设在有{landmark}的那座城镇的所有企业。',
    ),
    tools: READING,
    sites: ['wiki', 'directory'],
    make({ random, facts, language }) {
      const { town } = random.pick(facts.firms);
      const names = facts.firms.filter((firm) => firm.town === town).map(({ name }) => name);
      return {
        slots: { landmark: town.landmark },
        check: { type: 'set', items: names.map((name) => aliasesOf(name, language)) },
        milestones: [town.name, ...names],
      };
    },
    *solve({ slots, language }) {
      const town = titleOf(yield* townWith(slots.landmark));
      return (yield* directory(language))
        .flatMap(([firm = '', place]) => (place === town ? firm : []))
        .join(', ');
    },
  },
  {
    id: 'heaviest-product',
    domain: 'engineering',
    level: 3,
    request: w(
      'The winner of the {year} festival prize in {town} started a firm. How many grams does its heaviest product weigh?',
      '{year}年{town}艺术节的获奖者创办过一家企业。这家企业最重的产品重多少克？',
    ),
    tools: READING,
    sites: ['news', 'wiki'],
    make({ random, facts }) {
      const wins = facts.festivals.flatMap(({ town, winners }) =>
        winners.flatMap(({ year, person }) =>
          facts.firms.filter(({ founder }) => founder === person).map((firm) => ({ town, year, firm })),
        ),
      );
      const { town, year, firm } = random.pick(wins);
      return {
        slots: { year, town: town.name },
        check: exactly(Math.max(...firm.products.map(({ grams }) => grams))),
        milestones: [firm.founder.name, firm.name, random.pick(firm.products).name],
      };
    },
    *solve({ slots }) {
      const { firm } = unfill(SAYS.started, yield* article(yield* winnerAt(slots.town ?? '', slots.year)));
      const weights = (yield* productsOf(firm)).map((page) => unfill(SAYS.weight, page));
      return Math.max(
        ...weights.map(({ amount, unit }) => Math.round(Number(amount) * (unit === 'kg' ? 1000 : 1))),
      );
    },
  },
  {
    id: 'cited-author',
    domain: 'science',
    level: 3,
    request: w(
      'The study of {topic} builds on an earlier paper. In which year was the birthplace of the first author of that earlier paper flooded?',
      '研究{topic}的论文以一篇更早的论文为基础。那篇更早论文的第一作者，其出生地在哪一年发过洪水？',
    ),
    tools: READING,
    sites: ['journal', 'wiki'],
    make({ random, facts }) {
      const { topic, earlier } = random.pick(
        facts.papers.flatMap(({ topic, buildsOn }) => (buildsOn ? { topic, earlier: buildsOn } : [])),
      );
      const [{ name, town }] = earlier.authors;
      return { slots: { topic }, check: exactly(town.flood), milestones: [name, town.name, town.mill] };
    },
    *solve({ slots }) {
      const earlier = yield* fetchPage(
        'I follow the citation.',
        linksIn(yield* paperOn(slots.topic))[0]?.url,
      );
      return unfill(SAYS.flood, yield* article(yield* birthplaceOfAuthor(earlier))).year;
    },
  },
  {
    id: 'chiefs-in-order',
    domain: 'business',
    level: 3,
    request: w(
      'List the chief executives of the {sector} firm of the town with the {landmark}, from the earliest to the latest.',
      '有{landmark}的城镇里有一家{sector}企业。请按任职先后列出它的历任负责人。',
    ),
    tools: READING,
    sites: ['wiki'],
    make({ random, facts, language }) {
      const { name, sector, town, chiefs } = random.pick(facts.firms);
      return {
        slots: { sector, landmark: town.landmark },
        check: { type: 'list', items: chiefs.map(({ person }) => aliasesOf(person.name, language)) },
        milestones: [town.name, name, random.pick(chiefs).person.name],
      };
    },
    *solve({ slots }) {
      const chiefs = yield* chiefsOf(yield* firmOf(slots.sector, titleOf(yield* townWith(slots.landmark))));
      return chiefs
        .sort(([, a], [, b]) => Number(a) - Number(b))
        .map(([name]) => name)
        .join(', ');
    },
  },
];

function riverNames({ en, zh }: Words): string[] {
  return [`${zh}河`, ...[en, `river ${en}`, `${en} river`].flatMap((name) => [name, `the ${name}`])];
}
