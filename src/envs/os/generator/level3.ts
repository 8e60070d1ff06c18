import { times } from '../../../lib/times.ts';
import {
  addresses,
  at,
  distinct,
  lines,
  NAMES,
  sentence,
  step,
  WORDS,
  type Files,
  type Template,
} from './template.ts';

const setting = (key: string, file: string): string => `sed -n 's/^${key}=//p' ${file}`;

/** Level 3 questions, in which each step needs what the previous one found. The files include decoys. */
export const level3: Record<string, Template> = {
  'trace-request': (random) => {
    const [live = '', stale = ''] = random.sample(WORDS, 2).map((name) => `logs/${name}`);
    const users = random
      .sample(NAMES, 12)
      .map((name, index) => ({ id: 500 + index, email: `${name}@example.org` }));
    const sessions = distinct(random, 30, 1000, 1999).map((number) => ({
      id: `s${number}`,
      user: random.pick(users),
    }));
    const requests = distinct(random, 40, 2000, 2999).map((number) => ({
      id: `r${number}`,
      session: random.pick(sessions),
    }));
    const [failed, refused, earlier] = random.sample(requests, 3);
    const logsOf = (folder: string, broken?: string): Files => ({
      [`${folder}/gateway.log`]: lines(
        requests.map(({ id, session }) => `request=${id} session=${session.id}`),
      ),
      [`${folder}/payments.log`]: lines(
        requests.map(
          ({ id }) =>
            `${id} status=${id === broken ? 500 : id === refused?.id ? 402 : 200} ms=${random.int(480, 520)}`,
        ),
      ),
    });
    return {
      request:
        `One payment failed with status 500. ${at('shop.conf')} says where the current logs are, and ${at('data')} ` +
        'holds the sessions and the users. What is the email address of the user whose payment failed?',
      files: {
        'shop.conf': lines([`# log_dir=${at(stale)}`, `log_dir=${at(live)}`]),
        ...logsOf(live, failed?.id),
        ...logsOf(stale, earlier?.id),
        'data/sessions.csv': lines(['session,user', ...sessions.map(({ id, user }) => `${id},${user.id}`)]),
        'data/users.csv': lines(['user,email', ...users.map(({ id, email }) => `${id},${email}`)]),
      },
      solution: [
        step('First, where the logs are.', setting('log_dir', 'shop.conf'), 'logs'),
        step('Which request failed?', `grep -h 'status=500' <<logs>>/* | cut -d' ' -f1`, 'request'),
        step(
          'The gateway knows its session.',
          setting('request=<<request>> session', '<<logs>>/gateway.log'),
          'session',
        ),
        step(
          'The session belongs to a user.',
          "grep '^<<session>>,' data/sessions.csv | cut -d, -f2",
          'user',
        ),
        step('And the user has an address.', "grep '^<<user>>,' data/users.csv | cut -d, -f2"),
      ],
      answer: failed?.session.user.email ?? '',
    };
  },

  'follow-includes': (random) => {
    const paths = random.sample(WORDS, 9).map((name) => `conf/${name}.conf`);
    const values = distinct(random, paths.length, 10, 900);
    const [chain, strays] = [paths.slice(0, 5), paths.slice(5)];
    const files = paths.map((path, index) => {
      const next =
        index === 4
          ? []
          : [`include=${at((index < 4 ? chain[index + 1] : undefined) ?? random.pick(paths))}`];
      const own = `${index === 4 ? '# ' : ''}pool_size=${values[index]}`;
      return [path, lines([`# include=${at(random.pick(strays))}`, own, ...next])];
    });
    return {
      request:
        `A service reads ${at(chain[0] ?? '')}. A line include=PATH makes it read that file next, a later setting ` +
        'overrides an earlier one, and # starts a comment. Which pool_size does the service end up with?',
      files: Object.fromEntries(files),
      solution: [
        step('Which file does the first include?', setting('include', chain[0] ?? ''), 'second'),
        step('And that one?', setting('include', '<<second>>'), 'third'),
        step('The chain goes on.', setting('include', '<<third>>'), 'fourth'),
        step('And on.', setting('include', '<<fourth>>'), 'fifth'),
        step(
          'That is the last. The latest setting wins.',
          `${setting('pool_size', '<<second>> <<third>> <<fourth>> <<fifth>>')} | tail -n 1`,
        ),
      ],
      answer: String(values[3]),
    };
  },

  'disk-owner': (random) => {
    const projects = random.sample(WORDS, 4);
    const teams = random.sample(['red', 'green', 'blue', 'gold'], 4);
    const people = random.sample(NAMES, 8);
    const phones = distinct(random, people.length, 4000, 4999);
    const week = random.int(11, 14);
    const onCall = (team: number, when: number): number => team * 2 + (when % 2);
    const files: Files = {
      'rota/current-week': lines([week]),
      'people.csv': lines([
        'name,extension',
        ...random.shuffle(people.map((name, index) => `${name},${phones[index]}`)),
      ]),
    };
    // The first project holds the most in all, and the second the largest single file.
    for (const [index, project] of projects.entries()) {
      const sizes = [[300, 320, 340], [600], [100, 150, 120, 90], [400, 200]][index] ?? [];
      for (const [part, size] of sizes.entries())
        files[`projects/${project}/data/${part}.dat`] = lines(['x'.repeat(size)]);
      files[`projects/${project}/OWNER`] = lines([`team=${teams[index]}`]);
      files[`rota/${teams[index]}.txt`] = lines(
        [11, 12, 13, 14].map((when) => `week ${when}: ${people[onCall(index, when)]}`),
      );
    }
    return {
      request:
        `The project below ${at('projects')} whose files add up to the most bytes is filling the disk. Using what is in ` +
        `${at('')}, find who is on call this week for the team that owns it. What is that person's extension?`,
      files,
      solution: [
        step(
          'I will add up the sizes by project.',
          `find projects -type f -printf '%P/%s\\n' | awk -F/ '{s[$1] += $NF} END {for (p in s) print s[p], p}' | sort -n | tail -n 1 | cut -d' ' -f2`,
          'project',
        ),
        step('Which team owns it?', setting('team', 'projects/<<project>>/OWNER'), 'team'),
        step('Which week is it?', 'cat rota/current-week', 'week'),
        step("The team's rota names a person.", "sed -n 's/^week <<week>>: //p' rota/<<team>>.txt", 'person'),
        step('Now the extension.', "grep '^<<person>>,' people.csv | cut -d, -f2"),
      ],
      answer: String(phones[onCall(0, week)]),
    };
  },

  'break-in': (random) => {
    const [attacker = '', noisy = '', ...others] = addresses(random, 6);
    const [victim = '', ...users] = random.sample(NAMES, 6);
    const [tty, ...otherTtys] = distinct(random, 6, 1, 40).map((number) => `pts${number}`);
    const failure = (address: string): string => `failed user=${random.pick(users)} from=${address}`;
    const log = (extra: string[], noise: number): string =>
      lines(
        random.shuffle([
          ...extra,
          ...times(8, () => failure(attacker)),
          ...times(noise, () => failure(noisy)),
        ]),
      );
    const logins = users.map(
      (user, index) => `accepted user=${user} from=${[noisy, ...others][index]} tty=${otherTtys[index]}`,
    );
    const [loot, ...innocent] = random.sample(WORDS, 8).map((name) => `/srv/${name}.db`);
    const audit = [
      `${tty} read ${innocent[6]}`,
      `${tty} copy ${loot}`,
      ...otherTtys.map((other, index) => `${other} copy ${innocent[index]}`),
    ];
    const owners = [loot, ...innocent].map(
      (path, index) => `${path}\t${sentence(random)}\tcase-${index}${random.int(100, 999)}`,
    );
    return {
      request:
        `The login logs in ${at('logs')} are rotated, and the older ones compressed. The address with the most failed ` +
        `logins over all of them got in once, and copied a file. ${at('register.tsv')} gives each file a case number. ` +
        'Which is the case number of the copied file?',
      files: {
        'logs/auth.log': log(logins, 15),
        'logs/auth.log.1': log([], 2),
        'logs/auth.log.2': log([`accepted user=${victim} from=${attacker} tty=${tty}`], 1),
        'logs/audit.log': lines(random.shuffle(audit)),
        'register.tsv': lines(random.shuffle(owners)),
      },
      prepare: ['gzip logs/auth.log.1 logs/auth.log.2'],
      solution: [
        step(
          'I will gather the logs, compressed or not.',
          '{ cat logs/auth.log; zcat logs/auth.log.*.gz; } > /tmp/auth; head -n 3 /tmp/auth',
        ),
        step(
          'Who failed most?',
          `sed -n 's/^failed .*from=//p' /tmp/auth | sort | uniq -c | sort -rn | awk 'NR == 1 {print $2}'`,
          'address',
        ),
        step(
          'Its one login got a terminal.',
          setting('accepted .* from=<<address>> tty', '/tmp/auth'),
          'tty',
        ),
        step('What was copied from there?', "sed -n 's/^<<tty>> copy //p' logs/audit.log", 'file'),
        step('The register has its case.', "grep -F '<<file>>' register.tsv | cut -f3"),
      ],
      answer: owners[0]?.split('\t')[2] ?? '',
    };
  },
};
