import type { Query } from '../world/query.ts';

/** The kinds of entity that a question can name, each with a relation that only that kind has. */
export const KINDS = {
  country: 'place.country.capital',
  city: 'place.city.region',
  region: 'place.region.cities',
  continent: 'place.continent.countries',
  language: 'culture.language.countries',
  currency: 'finance.currency.countries',
};
export type Kind = keyof typeof KINDS;

/** `{kind}` in the question is an entity of that kind, and the query gets those entities in order. */
export type Template = [question: string, query: (a: Query, b: Query) => Query];

const hop = (of: Query, ...relations: string[]): Query =>
  relations.reduce((from, relation) => ({ kind: 'hop', of: from, relation }), of);
const both = (of: Query, and: Query): Query => ({ kind: 'both', of, and });
const most = (of: Query, attribute: string): Query => ({ kind: 'best', of, attribute, order: 'max' });
const least = (of: Query, attribute: string): Query => ({ kind: 'best', of, attribute, order: 'min' });
const count = (of: Query): Query => ({ kind: 'count', of });

const speaking = (language: Query): Query => hop(language, KINDS.language);
const within = (continent: Query): Query => hop(continent, KINDS.continent);
const paying = (currency: Query): Query => hop(currency, KINDS.currency);

/**
 * The templates by level. Level 1 takes one hop, and level 2 two or three steps. Level 3 is shaped like the
 * official questions, which intersect two branches and go on from there.
 */
export const LEVELS: Record<string, Template>[] = [
  {
    capital: ['What is the capital of {country}?', (country) => hop(country, 'place.country.capital')],
    'country-of-city': ['In which country is the city {city}?', (city) => hop(city, 'place.city.country')],
    languages: [
      'Which languages are spoken in {country}?',
      (country) => hop(country, 'place.country.languages'),
    ],
    'countries-of-currency': ['Which countries use the currency {currency}?', paying],
    'cities-of-region': [
      'Which cities are in the region {region}?',
      (region) => hop(region, 'place.region.cities'),
    ],
  },
  {
    'largest-city': [
      'Which city of the region {region} has the most people?',
      (region) => most(hop(region, 'place.region.cities'), 'place.city.population'),
    ],
    'count-regions': [
      'How many regions does the country of the city {city} have?',
      (city) => count(hop(city, 'place.city.country', 'place.country.regions')),
    ],
    'language-on-continent': [
      'In which countries of {continent} is {language} spoken?',
      (continent, language) => both(within(continent), speaking(language)),
    ],
    'currency-of-region': [
      'Which currency would I use in the region {region}?',
      (region) => hop(region, 'place.region.country', 'place.country.currencies'),
    ],
    'southernmost-city': [
      'Which city of {country} lies furthest south?',
      (country) => least(hop(country, 'place.country.cities'), 'place.city.latitude'),
    ],
  },
  {
    'northernmost-capital': [
      'Of the capitals of the countries in {continent} where {language} is spoken, which lies furthest north?',
      (continent, language) =>
        most(
          hop(both(within(continent), speaking(language)), 'place.country.capital'),
          'place.city.latitude',
        ),
    ],
    'capital-of-richest': [
      'Among the countries that speak {language} on the continent of {country}, what is the capital of the one with the largest economy?',
      (language, country) =>
        hop(
          most(
            both(speaking(language), within(hop(country, 'place.country.continent'))),
            'place.country.gdp',
          ),
          'place.country.capital',
        ),
    ],
    'count-currencies': [
      'How many currencies are used in the countries that speak {language} and share a continent with {country}, leaving that country out?',
      (language, country) =>
        count(
          hop(
            both(speaking(language), within(hop(country, 'place.country.continent'))),
            'place.country.currencies',
          ),
        ),
    ],
    'shared-languages': [
      'Which languages are spoken both in the country of the city {city} and in some country that uses the currency {currency}?',
      (city, currency) =>
        both(
          hop(city, 'place.city.country', 'place.country.languages'),
          hop(paying(currency), 'place.country.languages'),
        ),
    ],
    'region-of-westernmost': [
      'In which region is the westernmost city of the countries in {continent} that speak {language}?',
      (continent, language) =>
        hop(
          least(
            hop(both(within(continent), speaking(language)), 'place.country.cities'),
            'place.city.longitude',
          ),
          'place.city.region',
        ),
    ],
  },
];
