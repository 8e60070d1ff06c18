import { LABELS, SAYS, SITES } from '../../../../../../fixtures/toolbox/phrases.ts';
import { w, type Words } from '../../../../../../fixtures/toolbox/words.ts';
import { Random } from '../../../../../core/random.ts';
import { THIS_YEAR, type Person } from '../facts.ts';
import { link, table, type Link, type PageNode } from '../page.ts';
import { slug, type Press } from './site.ts';

/** The sites that only have pages to read. None of them has every fact. */

const FIRMS_A_PAGE = 14;

function encyclopedia({ facts, has, t, say, url, publish }: Press): void {
  const to = (name: Words): Link => link(t(name), url('wiki', slug(name)));
  const article = (name: Words, nodes: PageNode[]): void =>
    publish({ url: url('wiki', slug(name)), title: t(name), nodes });
  const namesakes = has('namesakes') ? facts.namesakes : [];

  for (const { name, landmark, river, founded, flood, mill } of facts.towns) {
    article(name, [
      say(SAYS.town, { town: name }),
      say(SAYS.landmark, { landmark }),
      say(SAYS.river, { river }),
      say(SAYS.settled, { year: founded }),
      say(SAYS.flood, { year: flood }),
      say(SAYS.mill, { mill }),
    ]);
  }
  const titleOf = ({ name, trade }: Person): Words =>
    namesakes.some((other) => other.name === name)
      ? w(`${name.en} (${trade.en})`, `${name.zh}（${trade.zh}）`)
      : name;
  for (const person of [...facts.people, ...namesakes]) {
    const firm = facts.firms.find(({ founder }) => founder === person)?.name;
    article(titleOf(person), [
      say(SAYS.person, { person: person.name, trade: person.trade }),
      say(SAYS.born, { town: person.town.name, year: person.born }),
      ...(firm ? [say(SAYS.started, { firm }), to(firm)] : []),
      to(person.town.name),
    ]);
  }
  for (const [index, { name, sector, town, founder }] of facts.firms.entries()) {
    const isDead = has('dead-links') && index % 3 === 0;
    article(name, [
      say(SAYS.firm, { firm: name, sector, town: town.name }),
      say(SAYS.founder, { person: founder.name }),
      to(founder.name),
      { ...link(t(LABELS.website), url(slug(name), isDead ? 'index.php' : '')), newTab: true },
    ]);
  }
}

/** The month and day of a rumour, and of the true report that follows it within the year. */
function reportDays(random: Random): [string, string] {
  const first = random.int(1, 330);
  const dayOf = (number: number): string => new Date(Date.UTC(2001, 0, number)).toISOString().slice(5, 10);
  return [dayOf(first), dayOf(first + random.int(3, 35))];
}

function news({ facts, has, t, say, url, publish }: Press): void {
  for (const { town, year, buyer, rumoured } of facts.sales) {
    const report = (day: string, firm: Words, ...more: PageNode[]): void =>
      publish({
        url: url('news', `${year}-${day}/${slug(town.mill)}`),
        title: t(w(`${town.mill.en} changes hands`, `${town.mill.zh}易主`)),
        nodes: [
          say(SAYS.published, { date: `${year}-${day}` }),
          say(SAYS.sale, { mill: town.mill, firm }),
          ...more,
        ],
      });
    const [first, second] = has('scattered-dates')
      ? reportDays(new Random('reports', facts.seed, town.mill.en))
      : ['03-02', '04-19'];
    if (has('rumours')) report(first, rumoured.name, say(SAYS.hearsay));
    report(second, buyer.name, ...(has('rumours') ? [say(SAYS.correction)] : []));
  }
  for (const { town, art, winners } of facts.festivals) {
    publish({
      url: url('news', `festivals/${slug(town.name)}`),
      title: t(w(`Festival prizes of ${town.name.en}`, `${town.name.zh}艺术节获奖名单`)),
      nodes: [
        say(SAYS.festival, { art, town: town.name }),
        table([
          [t(LABELS.year), t(LABELS.winner)],
          ...winners.map(({ year, person }) => [year, t(person.name)]),
        ]),
      ],
    });
  }
}

function firmSites({ facts, has, t, say, url, publish }: Press): void {
  for (const { name, chiefs, products } of facts.firms) {
    const host = slug(name);
    const home = link(t(name), url(host));
    const leadership = link(t(LABELS.leadership), url(host, 'leadership'));
    const pageOf = (product: Words): string => url(host, `products/${slug(product)}`);
    publish({
      url: home.url,
      title: t(name),
      nodes: [
        say(SAYS.welcome, { firm: name }),
        leadership,
        ...products.map(({ name }) => link(t(name), pageOf(name))),
      ],
    });
    const terms = chiefs.map(({ person, from, to }) => [t(person.name), from, to]);
    publish(
      {
        url: leadership.url,
        title: `${t(name)}: ${leadership.text}`,
        nodes: [table([[LABELS.chief, LABELS.from, LABELS.to].map(t), ...terms.reverse()]), home],
      },
      true,
    );
    for (const [index, product] of products.entries()) {
      const inKilograms = has('units') && index !== 1;
      publish({
        url: pageOf(product.name),
        title: t(product.name),
        nodes: [
          say(SAYS.published, { date: `${THIS_YEAR}-05-06` }),
          say(SAYS.launched, { year: product.launched }),
          say(SAYS.weight, {
            amount: product.grams / (inKilograms ? 1000 : 1),
            unit: inKilograms ? 'kg' : 'g',
          }),
          say(SAYS.price, { price: product.price }),
          home,
        ],
      });
    }
    if (!has('stale')) continue;
    const prices = products.map((product) => [t(product.name), Math.round(0.8 * product.price)]);
    publish({
      url: url(host, 'price-list'),
      title: t(w(`${name.en} price list`, `${name.zh}价目表`)),
      nodes: [
        say(SAYS.published, { date: '2018-01-15' }),
        table([[t(LABELS.product), t(LABELS.price)], ...prices]),
        home,
      ],
    });
  }
}

function journal({ facts, t, say, url, publish }: Press): void {
  for (const { number, topic, year, authors, buildsOn } of facts.papers) {
    const titleOf = (paper: number): string => t(w(`Paper ${paper}`, `第${paper}号论文`));
    publish({
      url: url('journal', String(number)),
      title: titleOf(number),
      nodes: [
        say(SAYS.paper, { topic, year }),
        ...authors.map(({ name, trade }, index) =>
          say(index ? SAYS.secondAuthor : SAYS.firstAuthor, { person: name, trade }),
        ),
        ...(buildsOn
          ? [
              say(SAYS.buildsOn, { number: buildsOn.number }),
              link(titleOf(buildsOn.number), url('journal', String(buildsOn.number))),
            ]
          : []),
      ],
    });
  }
}

function directory({ facts, has, t, say, url, publish }: Press): void {
  const [title, about] = SITES.directory;
  const rows = facts.firms
    .toSorted((a, b) => (a.name.en < b.name.en ? -1 : 1))
    .map(({ name, town }) => [t(name), t(town.name)]);
  const size = has('pages') ? FIRMS_A_PAGE : rows.length;
  for (let page = 0; page * size < rows.length; page++) {
    const next =
      (page + 1) * size < rows.length ? [link(t(LABELS.next), url('directory', String(page + 2)))] : [];
    const listed = table([[t(LABELS.firm), t(LABELS.town)], ...rows.slice(page * size, (page + 1) * size)]);
    publish(
      {
        url: url('directory', page ? String(page + 1) : ''),
        title: t(title),
        nodes: [say(about), listed, ...next],
      },
      page > 0,
    );
  }
}

function forum({ facts, has, t, say, url, publish }: Press): void {
  const thread = (path: string, ...nodes: PageNode[]): void =>
    publish({ url: url('forum', path), title: t(w('Forum thread', '论坛帖子')), nodes });
  if (has('rumours'))
    for (const [index, { landmark, founded }] of facts.towns.entries())
      thread(`travel/${index + 1}`, say(SAYS.gossip, { landmark, year: founded + 40 }));
  for (const [index, [host, [subject]]] of Object.entries(SITES).entries())
    thread(
      `help/${index + 1}`,
      say(SAYS.tip, { subject }),
      link(t(subject), url(host, has('dead-links') ? 'old' : '')),
    );
}

export const READING_SITES = [encyclopedia, news, firmSites, journal, directory, forum];
