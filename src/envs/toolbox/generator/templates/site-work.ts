import { SAYS } from '../../../../../fixtures/toolbox/phrases.ts';
import { CLASSES, CURRENCIES, MEASURES, pairs, w } from '../../../../../fixtures/toolbox/words.ts';
import { parseJson } from '../../../../core/json.ts';
import type { Random } from '../../../../core/random.ts';
import { sum } from '../../../../core/statistics.ts';
import { times } from '../../../../lib/times.ts';
import { fill, unfill } from '../../world/phrase.ts';
import { call } from '../../tools.ts';
import { at, type Person, type Town } from '../../world/web/facts.ts';
import * as secrets from '../../world/web/secrets.ts';
import { watch } from './file-work.ts';
import {
  all,
  buttonIn,
  compute,
  discover,
  fetchPage,
  linksIn,
  one,
  read,
  scan,
  submit,
  visit,
} from '../../solver/steps.ts';
import { exactly, named, toCents, type Template } from './template.ts';

/** Tool-use tasks in which the agent must find a site that the request does not name. */

const FORMS: Template['tools'] = ['search_web', 'browser_visit_page', 'browser_type', 'browser_click'];
const HARVEST = w(
  'Brought in this autumn: {amount} {measure} of barley.',
  '今秋收成：大麦 {amount} {measure}。',
);
const PARTY = w('The supplier is {firm}.', '供货方为{firm}。');

const checkedNumber = (random: Random, low: number): string =>
  String(secrets.CHECK_DIVISOR * random.int(low, 4 * low));
const addressesIn = (page: string): string[] =>
  [...page.matchAll(/^GET ([^?\s]+)/gm)].map(([, url = '']) => url);
const jsonIn = <T>(page: string): T | undefined => parseJson(page.split('\n').at(-1) ?? '') as T | undefined;

const decodeTones = (path?: string): string => `const view = new DataView(readBytes('${path}').buffer);
const rate = view.getUint32(24, true), size = Math.round(rate / 40);
const power = (start, hertz) => {
  let x = 0, y = 0;
  for (let at = 0; at < size; at++) {
    const sample = view.getInt16(44 + 2 * (start + at), true) / 32768, angle = (2 * Math.PI * hertz * at) / rate;
    x += sample * Math.cos(angle), y += sample * Math.sin(angle);
  }
  return Math.hypot(x, y) / size;
};
const keys = [];
for (let start = 0; 44 + 2 * (start + size) <= view.byteLength; start += size) {
  const [row, column] = [[697, 770, 852, 941], [1209, 1336, 1477]].map((tones) => {
    const powers = tones.map((hertz) => power(start, hertz));
    return Math.max(...powers) > 0.08 ? powers.indexOf(Math.max(...powers)) : NaN;
  });
  keys.push('123456789*0#'[3 * row + column] ?? ' ');
}
console.log(keys.join('').split(' ').filter(Boolean).map((run) => run[run.length >> 1]).join(''));`;

export const SITE_WORK: Template[] = [
  {
    id: 'old-measures',
    domain: 'agriculture',
    level: 2,
    request: w(
      'This page is from an old Orvanian farm diary. How many kilograms of barley was that?',
      '这是奥瓦尼亚一本旧农事日记中的一页。这些大麦合多少千克？',
    ),
    tools: ['read_file', ...FORMS, 'browser_select'],
    sites: ['measures'],
    make({ random, facts, language }) {
      const [amount, measure] = [random.int(12, 90), random.int(0, MEASURES.length - 1)];
      const text = fill(HARVEST, language, { amount, measure: at(MEASURES, measure) });
      const kilograms = amount * secrets.kilogramsIn(facts, measure);
      return {
        attachments: [{ path: 'diary.txt', type: language === 'zh' ? 'gbk' : 'text', text }],
        clean: [{ path: 'diary.txt', type: 'text', text }],
        check: exactly(kilograms),
        milestones: [text, 'measures.example', kilograms],
      };
    },
    *solve({ language, files }) {
      const { amount, measure } = unfill(HARVEST, yield* read(files[0]));
      return unfill(SAYS.measure, yield* submit(yield* visit('measures', language), [amount, measure]))
        .kilograms;
    },
  },
  {
    id: 'parcel-label',
    domain: 'logistics',
    level: 2,
    request: w(
      'I sent a parcel and kept a picture of its label. Who signed for it?',
      '我寄了一个包裹，留了一张面单照片。是谁签收的？',
    ),
    tools: ['image_to_text', ...FORMS],
    sites: ['parcels'],
    make({ random, facts, language }) {
      const number = checkedNumber(random, 3_000_000);
      const { name } = secrets.holderOf(facts, number) as Person;
      const lines = [
        'Orvania Post',
        `Order ${random.int(20_000, 89_999)}`,
        `Parcel ${number}`,
        `Weight ${random.int(2, 9)} kg`,
      ];
      return {
        attachments: [{ path: 'label.png', type: 'scan', lines }],
        check: named(name, language),
        milestones: [number, 'parcels.example', name],
      };
    },
    *solve({ language, files }) {
      const number = /Parcel (\d+)/.exec(yield* scan(files[0]))?.[1];
      return unfill(SAYS.parcel, yield* submit(yield* visit('parcels', language), [number])).person;
    },
  },
  {
    id: 'supplier-capital',
    domain: 'law',
    level: 3,
    request: w(
      'Before I sign this contract: how many crowns of registered capital does the supplier have?',
      '签这份合同之前我想确认：供货方的注册资本是多少克朗？',
    ),
    tools: ['read_file', ...FORMS],
    sites: ['registry'],
    make({ random, facts, language }) {
      const firms = random.sample(facts.firms, 2);
      const [{ name, capital }, buyer] = [at(firms, 0), at(firms, 1)];
      const lines = [
        fill(w('Supply contract', '供货合同'), language),
        fill(w('The buyer is {firm}.', '采购方为{firm}。'), language, { firm: buyer.name }),
        fill(PARTY, language, { firm: name }),
      ];
      return {
        attachments: [{ path: 'contract.docx', type: 'docx', lines }],
        check: exactly(capital),
        milestones: [name, 'registry.example', capital],
      };
    },
    *solve({ language, files }) {
      const { firm } = unfill(PARTY, yield* read(files[0]));
      const form = yield* one('The terms come first.', buttonIn(yield* visit('registry', language)));
      return unfill(SAYS.capital, yield* submit(form, [firm])).capital;
    },
  },
  {
    id: 'import-duty',
    domain: 'trade',
    level: 3,
    request: w(
      'How many crowns of duty will Orvania charge on the goods of this scanned invoice, in all?',
      '这张扫描发票上的货物进口到奥瓦尼亚，一共要缴多少克朗关税？',
    ),
    tools: ['image_to_text', ...FORMS],
    sites: ['tariff'],
    make({ random, facts }) {
      const goods = random.sample(['Lamps', 'Chairs', 'Kettles', 'Carpets', 'Mirrors'], 3).map((item) => {
        return { item, code: String(random.int(2200, 9699)), value: 100 * random.int(3, 60) };
      });
      const lines = [
        'Invoice in crowns',
        ...goods.map(({ item, code, value }) => `${item} code ${code} value ${value}`),
      ];
      return {
        attachments: [{ path: 'invoice.png', type: 'scan', lines }],
        check: exactly(sum(goods.map(({ code, value }) => (value * secrets.dutyRate(facts, code)) / 100))),
        milestones: [at(goods, 0).code, 'tariff.example', ...goods.map(({ code }) => `code=${code}`)],
      };
    },
    *solve({ language, files }) {
      const goods = [...(yield* scan(files[0])).matchAll(/code (\d+) value (\d+)/g)];
      const form = yield* visit('tariff', language);
      let duty = 0;
      for (const [, code, value] of goods)
        duty += (Number(value) * Number(unfill(SAYS.duty, yield* submit(form, [code])).rate)) / 100;
      return duty;
    },
  },
  {
    id: 'travel-expenses',
    domain: 'finance',
    level: 3,
    request: w(
      'Convert my expenses to crowns at the official exchange rate of each day. What is the total, to two decimals?',
      '请按每笔费用当天的官方汇率把我的差旅费换算成克朗。总额是多少？保留两位小数。',
    ),
    tools: ['extract_excel_content', 'search_web', 'fetch_url'],
    sites: ['rates'],
    make({ random, facts, language }) {
      const spent = times(4, (index) => ({
        date: `2024-04-${11 + 4 * index + random.int(0, 3)}`,
        currency: random.pick(CURRENCIES),
        amount: random.int(12, 480),
      }));
      const header = pairs('date 日期, currency 币种, amount 金额').map((name) => name[language]);
      const rows = [header, ...spent.map(({ date, currency, amount }) => [date, currency, String(amount)])];
      return {
        attachments: [{ path: 'expenses.xlsx', type: 'xlsx', sheets: [{ name: 'April', rows }] }],
        check: toCents(
          sum(
            spent.map(({ date, currency, amount }) => amount * secrets.exchangeRate(facts, currency, date)),
          ),
        ),
        milestones: [at(spent, 0).date, 'rates.example', ...spent.map(({ date }) => `"date":"${date}"`)],
      };
    },
    *solve({ language, files: [path = ''] }) {
      const sheet = yield* one(
        'I read the expenses.',
        call('extract_excel_content', { document_path: path }),
      );
      const spent = [...sheet.matchAll(/^([\d-]+),(\w+),(\d+)/gm)];
      const [api] = addressesIn(
        yield* fetchPage('I read how to ask for a rate.', yield* discover('rates', language)),
      );
      const rates = yield* all(
        'I ask for all the rates at once.',
        spent.map(([, date, currency]) =>
          call('fetch_url', { url: `${api}?currency=${currency}&date=${date}` }),
        ),
      );
      return sum(
        spent.map(
          ([, , , amount], index) =>
            Number(amount) * Number(jsonIn<{ crowns_per_unit: number }>(at(rates, index))?.crowns_per_unit),
        ),
      ).toFixed(2);
    },
  },
  {
    id: 'dialled-number',
    domain: 'telephony',
    level: 3,
    request: w(
      'This is a recording of someone dialling a phone number. Whom did they call?',
      '这是某人拨打电话时的按键录音。他打给了谁？',
    ),
    tools: ['execute_code', ...FORMS],
    sites: ['phones'],
    make({ random, facts, language }) {
      const digits = checkedNumber(random, 300_000);
      const { name } = secrets.holderOf(facts, digits) as Person;
      return {
        attachments: [{ path: 'dialling.wav', type: 'tones', digits }],
        check: named(name, language),
        milestones: [digits, 'phones.example', name],
      };
    },
    *solve({ language, files }) {
      const number = yield* compute(
        'Each key is a pair of tones, which code can tell apart.',
        decodeTones(files[0]),
      );
      return unfill(SAYS.subscriber, yield* submit(yield* visit('phones', language), [number])).person;
    },
  },
  {
    id: 'group-fare',
    domain: 'transport',
    level: 3,
    request: w(
      'The video shows who is coming on our trip. How many crowns will train tickets from {from} to {to} cost for all of us, in {comfort} class?',
      '视频里是参加这次旅行的人数。所有人从{from}到{to}乘火车，选{comfort}，一共要多少克朗？',
    ),
    tools: ['ask_question_about_video', ...FORMS, 'browser_select'],
    sites: ['rail'],
    make({ random, facts }) {
      const [from, to] = random.sample(facts.towns, 2) as [Town, Town];
      const [comfort, singers, drivers] = [random.int(1, 2), random.int(21, 48), random.int(12, 19)];
      return {
        slots: { from: from.name, to: to.name, comfort: at(CLASSES, comfort) },
        attachments: [
          {
            path: 'trip.webm',
            type: 'video',
            slides: [
              ['Choir trip', `Singers ${singers}`],
              ['Also coming', `Parents ${drivers}`],
            ],
          },
        ],
        check: exactly((singers + drivers) * secrets.fare(facts, from, to, comfort)),
        milestones: [`Parents ${drivers}`, 'rail.example', 'class='],
      };
    },
    *solve({ slots: { from, to, comfort }, language, files }) {
      const seen = yield* watch(files[0]);
      const party = sum([/Singers (\d+)/, /Parents (\d+)/].map((pattern) => Number(pattern.exec(seen)?.[1])));
      return (
        party *
        Number(unfill(SAYS.fare, yield* submit(yield* visit('rail', language), [from, to, comfort])).fare)
      );
    },
  },
  {
    id: 'monthly-rain',
    domain: 'weather',
    level: 3,
    request: w(
      'How many millimetres of rain fell in {town} during {month}, in all?',
      '{town}在{month}的总降雨量是多少毫米？',
    ),
    tools: ['search_web', 'fetch_url'],
    sites: ['weather'],
    make({ random, facts }) {
      const [town, month] = [random.pick(facts.towns), `2023-0${random.int(1, 9)}`];
      const station = secrets.stationOf(facts, town);
      return {
        slots: { town: town.name, month },
        check: exactly(sum(secrets.rainfall(facts, station, month))),
        milestones: ['weather.example', station, `station=${station}`],
      };
    },
    *solve({ slots, language }) {
      const [list, rain] = addressesIn(
        yield* fetchPage('I read how the service is asked.', yield* discover('weather', language)),
      );
      const stations = jsonIn<{ id: string; town: string }[]>(
        yield* fetchPage("I need the town's station.", list),
      );
      let url: string | undefined =
        `${rain}?station=${stations?.find(({ town }) => town === slots.town)?.id}&month=${slots.month}`;
      let total = 0;
      while (url) {
        const page: { days: { mm: number }[]; next?: string } | undefined = jsonIn(
          yield* fetchPage('I read the next days.', url),
        );
        total += sum(page?.days.map(({ mm }) => mm) ?? []);
        url = page?.next;
      }
      return total;
    },
  },
  {
    id: 'budget-per-pupil',
    domain: 'government',
    level: 3,
    request: w(
      'By the official statistics, how many crowns of town budget does {town} have for each school pupil? Give two decimals.',
      '按官方统计，{town}的镇预算平均到每名在校学生是多少克朗？保留两位小数。',
    ),
    tools: ['search_web', 'fetch_url', 'download_file', 'read_file', 'extract_excel_content'],
    sites: ['stats'],
    make({ random, facts }) {
      const { name, budget, pupils } = random.pick(facts.towns);
      return {
        slots: { town: name },
        check: toCents((1000 * budget) / pupils),
        milestones: ['stats.example', pupils, budget],
      };
    },
    *solve({ slots, language }) {
      const portal = yield* fetchPage('I see what the portal offers.', yield* discover('stats', language));
      const links = linksIn(portal).filter(({ text }) => /pupils|budgets/.test(text));
      yield* all(
        'I download both files.',
        links.map(({ text, url }) => call('download_file', { url, path: text })),
      );
      const [sheet = '', budgets = ''] = yield* all('I read them.', [
        call('extract_excel_content', { document_path: links[0]?.text ?? '' }),
        call('read_file', { file_paths: [links[1]?.text ?? ''] }),
      ]);
      const [, code, pupils] =
        sheet
          .split(/\r?\n/)
          .find((line) => line.startsWith(`${slots.town},`))
          ?.split(',') ?? [];
      return ((1000 * Number(new RegExp(`${code}: (\\d+)`).exec(budgets)?.[1])) / Number(pupils)).toFixed(2);
    },
  },
];
