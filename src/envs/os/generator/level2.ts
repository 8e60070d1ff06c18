import { sum } from '../../../core/statistics.ts';
import { quote } from '../../../engines/shell/shell.ts';
import { times } from '../../../lib/times.ts';
import {
  addresses,
  at,
  distinct,
  hasModes,
  holds,
  lines,
  NAMES,
  scatter,
  sentence,
  step,
  WORDS,
  writeScript,
  type Template,
} from './template.ts';

/** Level 2 tasks take a pipeline, or a command that has a pitfall. */
export const level2: Record<string, Template> = {
  'top-address': (random) => {
    const [failing = '', busy = '', ...others] = addresses(random, 7);
    const requests = [
      ...times(random.int(9, 12), () => [failing, 404]),
      ...times(25, () => [busy, 200]),
      ...[busy, ...others].flatMap((address) => times(random.int(2, 7), () => [address, 404])),
    ];
    const rows = random
      .shuffle(requests)
      .map(([address, status]) => `${address} GET /${random.pick(WORDS)} ${status}`);
    return {
      request: `Which client address got the most responses with status 404 in ${at('access.log')}?`,
      files: { 'access.log': lines(rows) },
      solution: [
        step('First a look at the format.', 'head -n 3 access.log'),
        step(
          'The address is the first field, and the status the last.',
          `awk '$NF == 404 {print $1}' access.log | sort | uniq -c | sort -rn | awk 'NR == 1 {print $2}'`,
        ),
      ],
      answer: failing,
    };
  },

  'sum-trades': (random) => {
    const traders = random.sample(NAMES, 3);
    const trades = times(60, (index) => ({
      name: traders[index % 3],
      kind: index < 6 ? 'sell' : random.pick(['buy', 'sell']),
      amount: random.int(1, 400),
    }));
    const name = random.pick(traders);
    return {
      request: `${at('trades.txt')} lists trades as name | buy or sell | amount. What is the total amount that ${name} sold?`,
      files: { 'trades.txt': lines(random.shuffle(trades).map((trade) => Object.values(trade).join(' | '))) },
      solution: [
        step(
          'I will add up the third field of those lines.',
          `awk -F'|' '/^${name} / && $2 ~ /sell/ {s += $3} END {print s}' trades.txt`,
        ),
      ],
      answer: sum(
        trades.filter((trade) => trade.name === name && trade.kind === 'sell').map(({ amount }) => amount),
      ),
    };
  },

  'largest-file': (random) => {
    const paths = random.shuffle(Object.keys(scatter(random, 'media', ['dat', 'raw'], 9)));
    const sizes = distinct(random, paths.length, 20, 600).sort((a, b) => b - a);
    return {
      request: `Which is the largest file, in bytes, anywhere below ${at('media')}? Give its full path.`,
      files: Object.fromEntries(paths.map((path, index) => [path, lines(['x'.repeat(sizes[index] ?? 0)])])),
      solution: [
        step(
          'I will sort the files by size.',
          `find ${at('media')} -type f -printf '%s %p\\n' | sort -n | tail -n 1 | cut -d' ' -f2`,
        ),
      ],
      answer: at(paths[0] ?? ''),
    };
  },

  'count-word': (random) => {
    const word = random.pick(['river', 'stone', 'cloud']);
    const files = scatter(random, 'texts', ['txt', 'txt', 'md'], 7);
    let count = 0;
    for (const path of Object.keys(files)) {
      const uses = times(random.int(2, 4), () => random.pick([word, word.toUpperCase()]));
      files[path] += lines([`${uses.join(', ')} and ${word}s`]);
      if (path.endsWith('.txt')) count += uses.length;
    }
    return {
      request:
        `How many times does the word "${word}" occur in the .txt files anywhere below ${at('texts')}? ` +
        'Ignore case, and count whole words only.',
      files,
      solution: [
        step('With -o, each occurrence gets a line.', `grep -rowi --include='*.txt' ${word} texts | wc -l`),
      ],
      answer: count,
    };
  },

  'compare-lists': (random) => {
    const people = distinct(random, 60, 100, 400).map((number) => `${random.pick(NAMES)}${number}`);
    const absent = random.int(8, 24);
    const invited = people.slice(0, 50);
    return {
      request: `How many different people are named in ${at('invited.txt')} but not in ${at('came.txt')}?`,
      files: {
        'invited.txt': lines(random.shuffle([...invited, ...invited.slice(0, 4)])),
        'came.txt': lines(random.shuffle(people.slice(absent))),
      },
      solution: [
        step(
          'comm compares two sorted lists.',
          'comm -23 <(sort -u invited.txt) <(sort -u came.txt) | wc -l',
        ),
      ],
      answer: absent,
    };
  },

  'old-files': (random) => {
    const files = scatter(random, 'cache', ['bin'], 12);
    const count = random.int(3, 9);
    const ages = random.shuffle(
      times(12, (index) => (index < count ? random.int(35, 300) : random.int(1, 25))),
    );
    return {
      request: `How many files anywhere below ${at('cache')} were last modified more than 30 days ago?`,
      files,
      prepare: Object.keys(files).map((path, index) => `touch -d '${ages[index]} days ago' ${path}`),
      solution: [step('find can test the age of a file.', 'find cache -type f -mtime +30 | wc -l')],
      answer: count,
    };
  },

  'delete-temporary': (random) => {
    const files = scatter(random, 'project', ['tmp', 'c', 'tmp.bak'], 10);
    files[`project/old ${random.pick(WORDS)}.tmp`] = lines([sentence(random)]);
    const kept = Object.entries(files).filter(([path]) => !path.endsWith('.tmp'));
    return {
      request: `Delete every file whose name ends in .tmp anywhere below ${at('project')}. Keep all other files.`,
      files,
      solution: [step('find can delete what it matches.', "find project -type f -name '*.tmp' -delete")],
      probes: [holds('project', Object.fromEntries(kept))],
    };
  },

  'replace-host': (random) => {
    const [from = '', to = ''] = random.sample(WORDS, 2).map((name) => `${name}.example.org`);
    const paths = Object.keys(scatter(random, 'etc', ['conf', 'conf', 'txt'], 6));
    const ports = distinct(random, paths.length, 2000, 2999);
    const filesWith = (host: (path: string) => string): Record<string, string> =>
      Object.fromEntries(
        paths.map((path, index) => [
          path,
          lines([`hosts=${host(path)},${host(path)}`, `port=${ports[index]}`]),
        ]),
      );
    return {
      request: `Replace ${from} by ${to} throughout the .conf files anywhere below ${at('etc')}. Change no other file.`,
      files: filesWith(() => from),
      solution: [
        step('sed edits files in place.', `find etc -name '*.conf' -exec sed -i 's/${from}/${to}/g' {} +`),
      ],
      probes: [
        holds(
          'etc',
          filesWith((path) => (path.endsWith('.conf') ? to : from)),
        ),
      ],
    };
  },

  'lock-down': (random) => {
    const files = scatter(random, 'vault', ['key'], 5);
    const folders = new Set(Object.keys(files).map((path) => path.slice(0, path.lastIndexOf('/'))));
    const [folderMode = '', fileMode = ''] = random.pick([
      ['750', '640'],
      ['700', '600'],
      ['770', '660'],
    ]);
    const modes = [
      ...[...folders].map((path) => [path, folderMode]),
      ...Object.keys(files).map((path) => [path, fileMode]),
    ];
    return {
      request: `Give ${at('vault')} and every directory below it the mode ${folderMode}, and every file below it ${fileMode}.`,
      files,
      solution: [
        step(
          'Directories and files need a command each.',
          `find vault -type d -exec chmod ${folderMode} {} +\nfind vault -type f -exec chmod ${fileMode} {} +`,
        ),
      ],
      probes: [hasModes(Object.fromEntries(modes))],
    };
  },

  'write-script': (random) => {
    const { name, does, body, result } = random.pick([
      {
        name: 'total',
        does: 'their sum',
        body: 's=0\nfor n in "$@"; do s=$((s + n)); done\necho "$s"',
        result: sum,
      },
      {
        name: 'largest',
        does: 'the largest of them',
        body: `printf '%s\\n' "$@" | sort -n | tail -n 1`,
        result: (numbers: number[]) => Math.max(...numbers),
      },
    ]);
    const cases = [distinct(random, 1, 1, 99), distinct(random, 6, 1, 200), distinct(random, 3, -60, -1)];
    const path = at(`bin/${name}`);
    return {
      request: `Write an executable script ${path} that takes one or more whole numbers as arguments, and prints only ${does}.`,
      files: { 'bin/readme.txt': lines(['Small tools live here.']) },
      solution: [step('I will write the script and make it executable.', writeScript(path, body))],
      probes: cases.map((numbers) => ({
        about: `the output of ${name} ${numbers.join(' ')}`,
        command: `${quote(path)} ${numbers.join(' ')}`,
        output: String(result(numbers)),
      })),
    };
  },
};
