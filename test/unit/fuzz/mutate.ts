// Each function makes one input from valid samples and a seeded `Random`.

const TOKENS = [
  ...' \n\t\r"\'`\\()[]{}<>,;:.-+*/=#%_|&?!01aé汉\0\u2028\ud800',
  ...['  \n', '\r\n', '```', '**', '\\"', '""', "''", '1,', '1.', 'a ', '{"a":', '😀', '<a>', '\ufeff'],
  ...['__proto__', 'constructor', 'toString', 'null', 'NaN', '-1', '1e999', '99999999999999999999'],
];
const PAIRS = [
  ['(', ')'],
  ['[', ']'],
  ['{"a":', '}'],
  ['<a>', '</a>'],
  ['-', ''],
  ['NOT ', ''],
];
const ODD_VALUES = [
  null,
  true,
  0,
  -1,
  0.5,
  1e9,
  2 ** 53,
  1e308,
  '',
  ' ',
  '__proto__',
  'constructor',
  [],
  {},
  [[]],
  [null],
];
const WORD = /\w+|[^\w\s]/g;
const DEEP = '\ue000deep';

/** A stretch of the text. It mostly starts and ends where words do. */
function span(random, text, longest) {
  const near = (at) => {
    WORD.lastIndex = at;
    return random.chance(0.8) ? (WORD.exec(text)?.index ?? text.length) : at;
  };
  const start = near(random.int(0, text.length));
  return [start, Math.min(text.length, near(start + random.int(0, longest)))];
}

function piece(random, samples, longest) {
  const sample = random.pick(samples);
  return (random.chance(0.5) && sample.slice(...span(random, sample, longest))) || random.pick(TOKENS);
}

/** One small change: a stretch is replaced, dropped or doubled, or the text is cut off. */
function edit(random, text, samples) {
  const [start, end] = span(random, text, random.pick([0, 1, 1, 8, 40]));
  if (random.chance(0.08)) return text.slice(0, start);
  const middle = random.pick([
    piece(random, samples, 1),
    piece(random, samples, 30),
    '',
    text.slice(start, end).repeat(2),
  ]);
  return text.slice(0, start) + middle + text.slice(end);
}

/** Repeats a piece, or nests a stretch, up to `length`. Patterns backtrack most when what follows does not fit. */
export function pump(random, text, samples, length) {
  const [start, end] = span(random, text, 12);
  const [before, own, after] = [text.slice(0, start), text.slice(start, end), text.slice(end)];
  const times = (unit) => Math.max(1, Math.floor((length - text.length) / unit.length) - 1);
  const tail = random.pick([after, after, '', '!', `\n${after}`]);
  if (random.chance(0.2)) {
    const [open, close] = random.pick(PAIRS);
    const depth = Math.min(times(open + close), random.pick([90, 2000, Infinity]));
    return before + open.repeat(depth) + own + close.repeat(depth) + tail;
  }
  const unit = random.pick([
    own || ' ',
    before.slice(-random.int(1, 20)) || '\n',
    piece(random, samples, 8),
    random.pick(TOKENS),
  ]);
  return before + unit.repeat(times(unit)) + tail;
}

/** Random text, a sample with a few changes, or a sample that is pumped up to `length`. */
export function mutateText(random, samples, length, sample = random.pick(samples)) {
  if (random.chance(0.05))
    return Array.from({ length: random.int(0, 40) }, () => piece(random, samples, 5)).join('');
  if (random.chance(0.2)) return pump(random, sample, samples, length);
  let text = sample;
  for (let edits = random.pick([1, 1, 1, 2, 5]); edits > 0; edits--) text = edit(random, text, samples);
  return text;
}

/** Walks down at random, so that a field near the top is met as often as a cell of a large table. */
function changeValue(random, value, length, depth) {
  const keys = typeof value === 'object' && value !== null ? Object.keys(value) : [];
  if (keys.length > 0 && (depth === 0 || random.chance(0.85))) {
    const key = random.pick(keys);
    const copy = Array.isArray(value) ? [...value] : { ...value };
    return Object.assign(copy, { [key]: changeValue(random, value[key], length, depth + 1) });
  }
  if (random.chance(0.06)) return DEEP;
  if (random.chance(0.3)) return random.pick([undefined, ...ODD_VALUES]);
  if (typeof value === 'string') return mutateText(random, [value], length);
  if (typeof value === 'number') return random.pick([0, -1, value + 1, value + 0.5, 1e4, 1e9, 2 ** 53 - 1]);
  if (Array.isArray(value)) {
    const size = JSON.stringify(value[0] ?? null).length;
    return random.pick([
      [],
      value.slice(1),
      value.toReversed(),
      Array(Math.ceil(length / size)).fill(value[0]),
    ]);
  }
  const extra = random.pick(['extra', '__proto__', 'constructor', 'toString', '']);
  return keys.length > 0 ? { ...value, [extra]: random.pick([DEEP, value[keys[0]], ...ODD_VALUES]) } : !value;
}

/** JSON that is still well formed, with one value changed. */
export function mutateValue(random, value, length) {
  const depth = random.pick([200, 20_000]);
  const deep = random.pick([
    '['.repeat(depth) + ']'.repeat(depth),
    `${'{"a":'.repeat(depth)}1${'}'.repeat(depth)}`,
  ]);
  return (JSON.stringify(changeValue(random, value, length, 0)) ?? '').replace(JSON.stringify(DEEP), deep);
}

/** JSON Lines of some values, of which one is changed in its structure or the whole in its text. */
export function mutateJson(random, values, length) {
  const lines = values.map((value) => JSON.stringify(value));
  if (random.chance(0.3)) return mutateText(random, [lines.join('\n')], length);
  const at = random.int(0, values.length - 1);
  return lines.with(at, mutateValue(random, values[at], length)).join('\n');
}

export function mutateBytes(random, sample) {
  const bytes = sample.slice(0, random.chance(0.1) ? random.int(0, sample.length) : undefined);
  for (let edits = random.pick([1, 1, 4, 20]); edits > 0; edits--) {
    const at = random.int(0, bytes.length);
    bytes.fill(random.pick([0, 0x7f, 0xff, random.int(0, 255)]), at, at + random.pick([1, 1, 4]));
  }
  return bytes;
}
