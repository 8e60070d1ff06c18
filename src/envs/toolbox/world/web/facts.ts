import * as words from '../../../../../fixtures/toolbox/words.ts';
import { w, type Words } from '../../../../../fixtures/toolbox/words.ts';
import { Random } from '../../../../core/random.ts';
import { times } from '../../../../lib/times.ts';

export interface Town {
  name: Words;
  landmark: Words;
  river: Words;
  founded: number;
  flood: number;
  mill: Words;
  population: number;
  pupils: number;
  budget: number;
}

export interface Person {
  name: Words;
  trade: Words;
  born: number;
  town: Town;
}

export interface Product {
  name: Words;
  launched: number;
  grams: number;
  price: number;
}

export interface Firm {
  name: Words;
  sector: Words;
  town: Town;
  founder: Person;
  chiefs: { person: Person; from: number; to: number }[];
  products: Product[];
  capital: number;
}

export interface Sale {
  town: Town;
  year: number;
  buyer: Firm;
  rumoured: Firm;
}

export interface Festival {
  town: Town;
  art: Words;
  winners: { year: number; person: Person }[];
}

export interface Paper {
  number: number;
  topic: Words;
  year: number;
  authors: [Person, Person];
  buildsOn?: Paper;
}

export interface Facts {
  seed: number;
  towns: Town[];
  people: Person[];
  /** Each of these has the same name as one of `people`, but a different trade. */
  namesakes: Person[];
  firms: Firm[];
  sales: Sale[];
  festivals: Festival[];
  papers: Paper[];
}

const [TOWNS, PEOPLE, FIRMS, FIRM_TOWNS, AUTHORS] = [30, 100, 40, 12, 20];
export const THIS_YEAR = 2024;

/** The item at an index, wrapping around at the end of the list. */
export const at = <T>(items: readonly T[], index: number): T => items[index % items.length] as T;

function combine(firsts: Words[], seconds: Words[], join: (first: Words, second: Words) => Words): Words[] {
  return firsts.flatMap((first) => seconds.map((second) => join(first, second)));
}

/** Everything that is true on one seed's web. All names are invented, and none is given twice. */
export function makeFacts(seed: number): Facts {
  const random = new Random('toolbox facts', seed);
  const names = (kind: keyof typeof words.ENDINGS): Words[] =>
    random.shuffle(combine(words.STEMS, words.ENDINGS[kind], (a, b) => w(a.en + b.en, a.zh + b.zh)));
  const [townNames, rivers, mills] = [names('town'), names('river'), names('mill')];
  const [givens, families, brands, models] = [
    names('given'),
    names('family'),
    names('firm'),
    names('product'),
  ];
  const landmarks = random.shuffle(
    combine(words.COLOURS, words.LANDMARKS, (a, b) => w(`${a.en} ${b.en}`, a.zh + b.zh)),
  );
  const topics = random.shuffle(
    combine(words.PROPERTIES, words.SPECIES, (a, b) => w(`${a.en} in ${b.en}`, `${b.zh}的${a.zh}`)),
  );

  const towns = times(TOWNS, (index) => ({
    name: at(townNames, index),
    landmark: at(landmarks, index),
    river: at(rivers, index),
    founded: random.int(1210, 1790),
    flood: random.int(1978, 2015),
    mill: w(`${at(mills, index).en} Mill`, `${at(mills, index).zh}磨坊`),
    population: random.int(4000, 90_000),
    pupils: random.int(300, 3900),
    budget: random.int(1100, 9900),
  }));
  const person = (name: Words, trades: Words[]): Person => ({
    name,
    trade: random.pick(trades),
    born: random.int(1925, 1950),
    town: random.pick(towns),
  });
  const people = times(PEOPLE, (index) => {
    const [given, family] = [at(givens, index), at(families, index)];
    return person(w(`${given.en} ${family.en}`, `${given.zh}·${family.zh}`), words.TRADES);
  });
  const authors = people.slice(-AUTHORS);
  const namesakes = authors.map(({ name, trade, town }) => ({
    ...person(
      name,
      words.TRADES.filter((other) => other !== trade),
    ),
    town: random.pick(towns.filter((other) => other !== town)),
  }));

  const firms = times(FIRMS, (index): Firm => {
    // No town has two firms of one sector.
    const sector = at(words.SECTORS, (index % FIRM_TOWNS) + 3 * Math.floor(index / FIRM_TOWNS));
    const brand = at(brands, index);
    const starts = [1972, 1983, 1994, 2005].map((year) => year + random.int(0, 5));
    const years = random.sample(
      times(12, (year) => 2006 + year),
      3,
    );
    const weights = random.sample(
      times(80, (step) => 350 + 50 * step),
      3,
    );
    return {
      name: w(
        `${brand.en} ${sector.en.replace(/^./, (letter) => letter.toUpperCase())}`,
        `${brand.zh}${sector.zh}公司`,
      ),
      sector,
      town: at(towns, index % FIRM_TOWNS),
      founder: at(people, index),
      chiefs: random.sample(people.slice(FIRMS, -AUTHORS), starts.length).map((chief, turn) => ({
        person: chief,
        from: at(starts, turn),
        to: (starts[turn + 1] ?? THIS_YEAR + 1) - 1,
      })),
      products: years.map((launched, model) => ({
        name: at(models, 3 * index + model),
        launched,
        grams: at(weights, model),
        price: random.int(120, 980),
      })),
      capital: 500 * random.int(41, 1900),
    };
  });
  const sales = towns.map((town) => {
    const [buyer, rumoured] = random.sample(firms, 2) as [Firm, Firm];
    return { town, year: random.int(1978, 2015), buyer, rumoured };
  });
  const festivals = towns.map((town) => ({
    town,
    art: random.pick(words.ARTS),
    winners: random
      .sample(people.slice(0, -AUTHORS), 6)
      .map((winner, index) => ({ year: 2001 + index, person: winner })),
  }));
  const papers: Paper[] = [];
  for (const [index, topic] of topics.entries()) {
    papers.push({
      number: 101 + index,
      topic,
      year: 1980 + index,
      authors: random.sample(authors, 2) as [Person, Person],
      buildsOn: index > 0 ? random.pick(papers) : undefined,
    });
  }
  return { seed, towns, people, namesakes, firms, sales, festivals, papers };
}
