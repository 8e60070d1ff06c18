import { sum } from '../../../core/statistics.ts';
import { times } from '../../../lib/times.ts';
import {
  at,
  distinct,
  hasModes,
  holds,
  lines,
  NAMES,
  sentence,
  step,
  WORDS,
  write,
  writeScript,
  type Files,
  type Template,
} from './template.ts';

const field = (label: string, file: string): string => `sed -n 's/^${label}: //p' ${file}`;

/** Level 3 changes, where the request leaves the details to be found on the machine. */
export const repairs: Record<string, Template> = {
  'repair-job': (random) => {
    const [source = '', folder = ''] = random.sample(WORDS, 2);
    const amounts = distinct(random, 8, 5, 300);
    const script = lines([
      '#!/bin/bash',
      `cd ${at('job')} && source ./job.conf`,
      '[ -f "$INPUT" ] || { echo "no such input: $INPUT"; exit 1; }',
      '[ -d "$OUTPUT" ] || { echo "no such directory: $OUTPUT"; exit 1; }',
      `awk -F, 'NR > 1 {s += $2} END {print "total", s}' "$INPUT" > "$OUTPUT/report.txt" && echo done`,
    ]);
    const report = at(`${folder}/report.txt`);
    return {
      request: `The nightly job ${at('job/run.sh')} no longer runs. Get it to write its report again, without editing the script itself.`,
      files: {
        'job/run.sh': script,
        'job/job.conf': lines([`INPUT=${at(`data/${source}.csv`)}`, `OUTPUT=${at(folder)}`]),
        [`data/imported/${source}.csv`]: lines([
          'name,amount',
          ...amounts.map((amount) => `${random.pick(NAMES)},${amount}`),
        ]),
      },
      solution: [
        step('I will run it to see how it fails.', 'job/run.sh'),
        step('It is not executable.', "chmod +x job/run.sh\njob/run.sh | grep -o '[a-z]*\\.csv'", 'input'),
        step('It cannot find that input. Has it moved?', `find ${at('data')} -name <<input>>`, 'found'),
        step(
          'I will point the settings there.',
          "sed -i 's|^INPUT=.*|INPUT=<<found>>|' job/job.conf\njob/run.sh | grep -o '/.*'",
          'output',
        ),
        step('Now that directory is missing.', 'mkdir <<output>>\njob/run.sh\ncat <<output>>/report.txt'),
      ],
      probes: [
        { about: 'the script', command: `cat ${at('job/run.sh')}`, output: script },
        {
          about: 'the report of a new run',
          command: `rm -f ${report}; ${at('job/run.sh')} > /dev/null; cat ${report}`,
          output: `total ${sum(amounts)}`,
        },
      ],
    };
  },

  'restore-backup': (random) => {
    const [store = '', name = ''] = random.sample(WORDS, 2);
    const mode = random.pick(['600', '640', '660']);
    const backups = distinct(random, 5, 10, 28)
      .sort((a, b) => b - a)
      .map((day, index) => {
        const whole = lines(times(5, () => sentence(random)));
        return {
          file: `${random.int(10, 99)}-${index}.bak`,
          day,
          whole,
          stored: index < 2 ? whole.slice(0, -9) : whole,
        };
      });
    const index = random
      .shuffle(backups)
      .map(({ file, day, whole }) => `2024-03-${day} ${file} ${whole.length}`);
    const kept = { 'live/readme.txt': lines(['Live data.']) };
    return {
      request: `A file has been lost. Restore it as ${at('RESTORE.txt')} describes.`,
      files: {
        'RESTORE.txt': lines([
          'Use the newest backup that is intact: its size must be the one in the index of its folder.',
          `Backups: ${at(store)}`,
          `Restore to: ${at(`live/${name}.db`)}`,
          `Mode: ${mode}`,
        ]),
        ...kept,
        [`${store}/index`]: lines(['date file bytes', ...index]),
        ...Object.fromEntries(backups.map(({ file, stored }) => [`${store}/${file}`, stored])),
      },
      solution: [
        step('First the instructions.', 'cat RESTORE.txt'),
        step('The backups are in this folder.', field('Backups', 'RESTORE.txt'), 'store'),
        step(
          'Going from the newest, which has the size that the index gives?',
          'tail -n +2 <<store>>/index | sort -r | while read -r day file bytes; do\n  [ "$(wc -c < <<store>>/$file)" = "$bytes" ] && echo "$file"\ndone | head -n 1',
          'backup',
        ),
        step('Where does it go?', field('Restore to', 'RESTORE.txt'), 'target'),
        step(
          'I will copy it and set its mode.',
          `cp <<store>>/<<backup>> <<target>>\nchmod "$(${field('Mode', 'RESTORE.txt')})" <<target>>`,
        ),
      ],
      probes: [
        holds('live', { ...kept, [`live/${name}.db`]: backups[2]?.whole ?? '' }),
        hasModes({ [`live/${name}.db`]: mode }),
      ],
    };
  },

  'archive-logs': (random) => {
    const [archive = '', ...services] = random.sample(WORDS, 4);
    const limit = random.int(12, 18);
    const policy = `policies/v${random.int(3, 8)}.txt`;
    const logs = services.flatMap((service) =>
      [random.int(1, 9), limit - 1, limit, random.int(20, 28)].map((day) => ({
        name: `${service}-2024-05-${String(day).padStart(2, '0')}.log`,
        moves: day < limit && service !== services[1],
        text: lines([sentence(random)]),
      })),
    );
    const placed = (moved: boolean): Files =>
      Object.fromEntries(
        logs.map(({ name, moves, text }) => [`var/${moved && moves ? archive : 'log'}/${name}`, text]),
      );
    const policyText = (day: number, folder: string): string =>
      lines([
        `Logs dated, by their names, before the cut-off are moved to the archive. Those of a service in ${at('legal-hold.txt')} stay.`,
        `Cut-off: 2024-05-${day}`,
        `Archive: ${at(`var/${folder}`)}`,
      ]);
    return {
      request: `Apply the retention policy that is in force to the logs in ${at('var/log')}. ${at('policies/README')} says which that is.`,
      files: {
        ...placed(false),
        'policies/README': lines([
          'Newer policies are drafts until they are named here.',
          `In force: ${at(policy)}`,
        ]),
        [policy]: policyText(limit, archive),
        'policies/v9.txt': policyText(25, 'old'),
        'legal-hold.txt': lines([services[1] ?? '']),
      },
      solution: [
        step('Which policy is in force?', field('In force', 'policies/README'), 'policy'),
        step('Its cut-off date:', field('Cut-off', '<<policy>>'), 'date'),
        step('Its archive:', field('Archive', '<<policy>>'), 'archive'),
        step('Which service is on hold?', 'cat legal-hold.txt', 'held'),
        step(
          'I will move the other logs from before that date.',
          'mkdir -p <<archive>>\nfor log in var/log/*.log; do\n  name=$(basename "$log" .log)\n' +
            '  if [[ ${name%%-*} != <<held>> && ${name#*-} < <<date>> ]]; then mv "$log" <<archive>>; fi\ndone',
        ),
      ],
      probes: [holds('var', placed(true))],
    };
  },

  'report-script': (random) => {
    const separator = random.pick([';', ':', ',']);
    const columns = random.shuffle(['team', 'hours', 'cost', 'name']);
    const measure = random.pick(['hours', 'cost']);
    const table = (teams: string[]): { text: string; report: string } => {
      const rows = times(12, (index): Record<string, string | number | undefined> => ({
        team: teams[index % teams.length],
        name: random.pick(NAMES),
        hours: random.int(1, 40),
        cost: random.int(50, 900),
      }));
      const totalOf = (team: string): number =>
        sum(rows.filter((row) => row.team === team).map((row) => Number(row[measure])));
      return {
        text: lines(
          [columns, ...rows.map((row) => columns.map((column) => row[column]))].map((row) =>
            row.join(separator),
          ),
        ),
        report: lines(teams.toSorted().map((team) => `${team} ${totalOf(team)}`)),
      };
    };
    const [sample, hidden] = [table(random.sample(WORDS, 3)), table(random.sample(WORDS, 4))];
    const [script, ticket] = [at(`bin/${random.pick(WORDS)}-report`), random.int(20, 60)];
    const position = (column: string): string =>
      `head -n 1 sample.txt | tr '<<separator>>' '\\n' | grep -nx ${column} | cut -d: -f1`;
    return {
      request: `One ticket in ${at('tickets')} is still open. Do what it asks.`,
      files: {
        [`tickets/${ticket - 3}.txt`]: lines([
          'Status: closed',
          `Write ${at('bin/count')} to count the rows of a table.`,
        ]),
        [`tickets/${ticket}.txt`]: lines([
          'Status: open',
          `Write an executable script. Its argument is a table laid out like ${at('sample.txt')}.`,
          `For each team, in alphabetical order, it prints the team, a space and the team's total.`,
          `Total of: ${measure}`,
          `Script: ${script}`,
        ]),
        'sample.txt': sample.text,
        'bin/readme.txt': lines(['Small tools live here.']),
      },
      solution: [
        step('Which ticket is open?', "grep -l 'Status: open' tickets/*", 'ticket'),
        step('Where must the script go?', field('Script', '<<ticket>>'), 'script'),
        step(
          'What separates the columns?',
          "head -n 1 sample.txt | grep -o '[^a-z]' | head -n 1",
          'separator',
        ),
        step('Which column is the team?', position('team'), 'team'),
        step('And which is to be added up?', position(`"$(${field('Total of', '<<ticket>>')})"`), 'measure'),
        step(
          'Now I can write it, and try it.',
          `${writeScript('<<script>>', `awk -F'<<separator>>' 'NR > 1 {s[$<<team>>] += $<<measure>>} END {for (t in s) print t, s[t]}' "$1" | sort`)}\n<<script>> sample.txt`,
        ),
      ],
      probes: [
        {
          about: "the script's output for a new table",
          command: `${write('/tmp/table.txt', hidden.text)}; ${script} /tmp/table.txt`,
          output: hidden.report,
        },
      ],
    };
  },
};
