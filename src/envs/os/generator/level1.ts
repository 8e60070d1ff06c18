import { times } from '../../../lib/times.ts';
import {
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
  type Template,
} from './template.ts';

/** Level 1 tasks take one simple command. */
export const level1: Record<string, Template> = {
  'count-files': (random) => {
    const count = random.int(3, 9);
    const names = random
      .sample(WORDS, count + 4)
      .map((name, index) => `inbox/${name}.${index < count ? 'log' : 'txt'}`);
    return {
      request: `How many files in ${at('inbox')} have a name that ends in .log?`,
      files: Object.fromEntries(names.map((name) => [name, lines([sentence(random)])])),
      solution: [step('I will list those files and count them.', 'ls inbox/*.log | wc -l')],
      answer: count,
    };
  },

  'read-setting': (random) => {
    const keys = random.shuffle(['port', 'workers', 'timeout', 'retries', 'backlog']);
    const values = distinct(random, keys.length, 10, 999);
    const index = random.int(0, keys.length - 1);
    return {
      request: `What is the value of ${keys[index]} in ${at('app.conf')}?`,
      files: { 'app.conf': lines(keys.map((key, place) => `${key}=${values[place]}`)) },
      solution: [
        step('The value follows the equals sign.', `grep '^${keys[index]}=' app.conf | cut -d= -f2`),
      ],
      answer: String(values[index]),
    };
  },

  'count-lines': (random) => {
    const count = random.int(60, 140);
    return {
      request: `How many lines does ${at('notes.txt')} have?`,
      files: { 'notes.txt': lines(times(count, () => sentence(random))) },
      solution: [step('wc counts lines.', 'wc -l < notes.txt')],
      answer: count,
    };
  },

  'count-errors': (random) => {
    const count = random.int(7, 25);
    const levels = random.shuffle(
      times(70, (index) => (index < count ? 'ERROR' : random.pick(['INFO', 'WARN']))),
    );
    return {
      request: `How many lines of ${at('server.log')} contain ERROR?`,
      files: { 'server.log': lines(levels.map((level) => `${level} ${sentence(random)}`)) },
      solution: [step('grep can count the lines that match.', 'grep -c ERROR server.log')],
      answer: count,
    };
  },

  'last-visitor': (random) => {
    const last = `${random.pick(NAMES)}${random.int(10, 99)}`;
    return {
      request: `Which name is on the last line of ${at('visitors.txt')}?`,
      files: {
        'visitors.txt': lines([...times(150, () => `${random.pick(NAMES)}${random.int(10, 99)}`), last]),
      },
      solution: [step('tail shows the end of a file.', 'tail -n 1 visitors.txt')],
      answer: last,
    };
  },

  'find-file': (random) => {
    const files = scatter(random, 'store', ['txt', 'csv', 'md'], 10);
    const path = random.pick(Object.keys(files).filter((name) => name.split('/').length > 2));
    const name = path.split('/').at(-1);
    return {
      request: `There is a file named ${name} somewhere below ${at('store')}. What is its full path?`,
      files,
      solution: [step('find searches by name.', `find ${at('store')} -name ${name}`)],
      answer: at(path),
    };
  },

  'create-file': (random) => {
    const [path, text] = [`notes/${random.pick(WORDS)}.txt`, sentence(random)];
    const files = { 'notes/readme.md': lines([sentence(random)]) };
    return {
      request: `Create the file ${at(path)} with this one line in it: ${text}`,
      files,
      solution: [step('I will write the line to the file.', `echo '${text}' > ${path}`)],
      probes: [holds('notes', { ...files, [path]: text })],
    };
  },

  'rename-file': (random) => {
    const [from = '', to = '', other = ''] = random.sample(WORDS, 3).map((name) => `drafts/${name}.txt`);
    const [text, kept] = [lines([sentence(random)]), { [other]: lines([sentence(random)]) }];
    return {
      request: `Rename ${at(from)} to ${at(to)}.`,
      files: { ...kept, [from]: text },
      solution: [step('mv renames a file.', `mv ${from} ${to}`)],
      probes: [holds('drafts', { ...kept, [to]: text })],
    };
  },

  'set-mode': (random) => {
    const [path = '', other = ''] = random.sample(WORDS, 2).map((name) => `tools/${name}.sh`);
    const mode = random.pick(['700', '750', '755', '600', '640']);
    return {
      request: `Set the permissions of ${at(path)} to ${mode}.`,
      files: { [path]: lines(['echo one']), [other]: lines(['echo two']) },
      solution: [step('chmod sets permissions.', `chmod ${mode} ${path}`)],
      probes: [hasModes({ [path]: mode, [other]: '644' })],
    };
  },
};
