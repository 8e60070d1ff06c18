import { Random } from '../../src/core/random.ts';

const TAGS = ['div', 'div', 'div', 'span', 'a', 'button', 'li', 'input', 'svg'];
const ATTRIBUTES = [
  'role',
  'type',
  'alt',
  'aria_label',
  'title',
  'name',
  'value',
  'placeholder',
  'class',
  'href',
  'id',
];
const WORDS = [
  ...'Search flights hotel NONE hidden none http://x.example İstanbul 価格 id= meta= fourteen-chars fifteen-letters'.split(
    ' ',
  ),
  ...[
    '&amp;',
    '&lt;text&gt;',
    '&quot;so&quot;',
    '&amp;nbsp;',
    '&amp;amp;lt;',
    '&amp;#39;',
    "it's",
    '&#10;',
    '\u00a0',
    '\u0085',
    '\ufeff',
    '😀'.repeat(8),
    ' &gt;',
  ],
];

/** A page in the form of Mind2Web's `cleaned_html`, and the ids of its elements. */
export function makePage(seed, size = 120) {
  const random = new Random('page', seed);
  const gap = random.pick(['', '\n  ', undefined]);
  const space = () => gap ?? random.pick(['', '', ' ', ' loose ']);
  const words = (most) => Array.from({ length: random.int(1, most) }, () => random.pick(WORDS)).join(' ');
  const ids = [];
  let next = 0;
  function element(tag, depth) {
    ids.push(`${++next}`);
    const named = random
      .sample(ATTRIBUTES, random.pick([0, 0, 0, 1, 2, 7]))
      .map((name) => ` ${name}="${words(7)}"`);
    const start = `<${tag} backend_node_id="${next}"${named.join('')}>`;
    const children = [];
    const width = depth === 0 ? Infinity : random.pick(depth > 9 ? [0] : [0, 0, 1, 1, 1, 2, 3, 9]);
    while (children.length < width && next < size) {
      const isText = random.chance(0.3);
      children.push(
        isText
          ? `<text backend_node_id="${++next}">${words(random.pick([3, 30]))}</text>`
          : element(random.pick(TAGS), depth + 1),
      );
    }
    return `${start}${children.map((child) => space() + child).join('')}${children.length ? space() : ''}</${tag}>`;
  }
  return { xml: element('html', 0), ids };
}

const OPERATIONS = [
  { op: 'CLICK', value: '' },
  { op: 'TYPE', value: 'New York' },
  { op: 'SELECT', value: 'Two adults' },
];

/** Recordings of three steps each, and their ranks. The right element of every fourth step ranks too low. */
export function makeShard(recordings, { size = 120, rawBytes = 50, first = 0 } = {}) {
  const ranks = {};
  const shard = Array.from({ length: recordings }, (_, offset) => {
    const index = first + offset;
    const actions = OPERATIONS.map((operation, at) => {
      const { xml, ids } = makePage(`${index} ${at}`, size);
      const order = new Random('ranks', index, at).shuffle(ids);
      const right = order[(3 * index + at) % 4 === 3 ? 12 : 4];
      const candidate = (id) => ({ tag: 'a', attributes: '{}', backend_node_id: id });
      ranks[`task${index}_step${at}`] = Object.fromEntries(order.map((id, rank) => [id, rank]));
      return {
        action_uid: `step${at}`,
        raw_html: '<p class="raw">unused words</p>\n'.repeat(rawBytes / 35),
        cleaned_html: xml,
        operation,
        pos_candidates: [candidate(right)],
        neg_candidates: ids.filter((id) => id !== right).map(candidate),
      };
    });
    const action_reprs = OPERATIONS.map(({ op }, at) => `[link] Item ${at} -> ${op}`);
    return {
      website: 'example',
      annotation_id: `task${index}`,
      confirmed_task: `Plan trip ${index}`,
      action_reprs,
      actions,
    };
  });
  return { shard, ranks };
}
