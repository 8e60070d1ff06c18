import { pairs, w } from '../../../../../fixtures/toolbox/words.ts';
import { sum } from '../../../../core/statistics.ts';
import { times } from '../../../../lib/times.ts';
import { fill, unfill } from '../../world/phrase.ts';
import type { TextAttachment } from '../../task.ts';
import { call } from '../../tools.ts';
import { at } from '../../world/web/facts.ts';
import { compute, one, read, scan } from '../../solver/steps.ts';
import { exactly, type Template } from './template.ts';

/**
 * Tool-use tasks that need only the attachments. Pictures, videos and PDFs are in English, whatever the task's
 * language.
 */

const TEAMS = pairs('design 设计, sales 销售, legal 法务, support 客服');
const MEETS = w('The {team} team meets in room {room}.', '{team}组在{room}号房间开会。');
const SERVICES = ['billing', 'search', 'login'];
const COUNTERS = pairs('red 红色, green 绿色, blue 蓝色');

export const watch = (path = ''): ReturnType<typeof one> =>
  one(
    'I watch the video.',
    call('ask_question_about_video', { video_path: path, question: 'Copy out all the text that is shown.' }),
  );

export const FILE_WORK: Template[] = [
  {
    id: 'memo-room',
    domain: 'office',
    level: 1,
    request: w(
      'By the attached memo, in which room does the {team} team meet? Give its number.',
      '根据所附备忘录，{team}组在几号房间开会？',
    ),
    tools: ['read_file'],
    make({ random, language }) {
      const rooms = random.sample(
        times(300, (room) => 101 + room),
        TEAMS.length,
      );
      const asked = random.int(0, TEAMS.length - 1);
      const lines = TEAMS.map((team, index) => fill(MEETS, language, { team, room: at(rooms, index) }));
      return {
        slots: { team: at(TEAMS, asked) },
        attachments: [{ path: 'memo.docx', type: 'docx', lines }],
        check: exactly(at(rooms, asked)),
        milestones: [at(lines, asked)],
      };
    },
    *solve({ slots, files }) {
      return (yield* read(files[0]))
        .split('\n')
        .map((line) => unfill(MEETS, line))
        .find(({ team }) => team === slots.team)?.room;
    },
  },
  {
    id: 'lease-notice',
    domain: 'law',
    level: 1,
    request: w(
      'How many days of notice must the tenant give under this lease?',
      '按这份租约，租客须提前多少天通知退租？',
    ),
    tools: ['read_file'],
    make({ random }) {
      const [tenant, landlord] = [random.int(14, 59), random.int(60, 120)];
      const clause = `The tenant may end the lease with ${tenant} days of notice.`;
      const lines = [
        'Lease of a flat',
        `The rent is ${random.int(400, 900)} crowns a month.`,
        `The landlord may end the lease with ${landlord} days of notice.`,
        clause,
      ];
      return {
        attachments: [{ path: 'lease.pdf', type: 'pdf', lines }],
        check: exactly(tenant),
        milestones: [clause],
      };
    },
    *solve({ files }) {
      return /tenant .* (\d+) days/.exec(yield* read(files[0]))?.[1];
    },
  },
  {
    id: 'boarding-pass',
    domain: 'travel',
    level: 1,
    request: w(
      'Here is a picture of my boarding pass. What is the number of my gate?',
      '这是我的登机牌照片。我的登机口是几号？',
    ),
    tools: ['image_to_text'],
    make({ random }) {
      const gate = random.int(41, 98);
      const lines = [
        'Boarding pass',
        `Flight ${random.int(200, 899)}`,
        `Gate ${gate}`,
        `Row ${random.int(12, 39)}`,
      ];
      return {
        attachments: [{ path: 'pass.png', type: 'scan', lines }],
        check: exactly(gate),
        milestones: [`Gate ${gate}`],
      };
    },
    *solve({ files }) {
      return /Gate (\d+)/.exec(yield* scan(files[0]))?.[1];
    },
  },
  {
    id: 'roster-edit',
    domain: 'staffing',
    level: 1,
    request: w(
      'In roster.csv, change the desk of {person} to {desk}. Leave the rest as it is.',
      '请把 roster.csv 中{person}的工位改为{desk}，其余内容保持不变。',
    ),
    tools: ['read_file', 'edit_file', 'write_to_file'],
    make({ random, facts, language }) {
      const columns = pairs('name 姓名, desk 工位').map((column) => column[language]);
      const rows = random
        .sample(facts.people, 4)
        .map(({ name }) => [name[language], String(random.int(10, 49))]);
      const [[person = ''], desk] = [random.pick(rows), String(random.int(50, 99))];
      return {
        slots: { person, desk },
        attachments: [{ path: 'roster.csv', type: 'text', text: `${[columns, ...rows].join('\n')}\n` }],
        check: {
          type: 'table',
          file: 'roster.csv',
          columns,
          keys: columns.slice(0, 1),
          rows: rows.map((row) => (row[0] === person ? [person, desk] : row)),
        },
        milestones: [person],
      };
    },
    *solve({ slots: { person, desk }, files: [path = ''] }) {
      const line = (yield* read(path)).split('\n').find((row) => row.startsWith(`${person},`)) ?? '';
      yield* one(
        'I change that row.',
        call('edit_file', { file_path: path, old_content: line, new_content: `${person},${desk}` }),
      );
      return 'done';
    },
  },
  {
    id: 'server-logs',
    domain: 'software',
    level: 2,
    request: w(
      'Across all the logs in the archive, how many lines of level ERROR come from the {service} service?',
      '压缩包里的全部日志中，来自 {service} 服务的 ERROR 级别日志共有多少行？',
    ),
    tools: ['extract_archive', 'execute_code', 'execute_command'],
    make({ random }) {
      const service = random.pick(SERVICES);
      const days = times(4, () =>
        times(random.int(150, 220), () => ({
          level: random.pick(['INFO', 'INFO', 'WARN', 'ERROR']),
          from: random.pick(SERVICES),
        })),
      );
      const files = days.map((entries, day): TextAttachment => {
        const lines = entries.map(({ level, from }, minute) => {
          const time = new Date(Date.UTC(2024, 2, day + 1, 8, minute)).toISOString();
          return `${time} ${level} ${from} ${random.pick(['request served', 'slow reply', `saw ERROR in ${random.pick(SERVICES)}`])}`;
        });
        return { path: `${day < 2 ? 'old/' : ''}day-${day + 1}.log`, type: 'text', text: lines.join('\n') };
      });
      return {
        slots: { service },
        attachments: [{ path: 'logs.zip', type: 'zip', files }],
        check: exactly(days.flat().filter(({ level, from }) => level === 'ERROR' && from === service).length),
        milestones: ['day-1.log'],
      };
    },
    *solve({ slots, files: [path = ''] }) {
      yield* one('I unpack the logs.', call('extract_archive', { path }));
      const lines = `listFiles().filter((path) => path.endsWith('.log')).flatMap((path) => readText(path).split('\\n'))`;
      return yield* compute(
        'I count by the fields, as a message may say ERROR too.',
        `const lines = ${lines};\nconsole.log(lines.filter((line) => /^\\S+ ERROR ${slots.service} /.test(line)).length);`,
      );
    },
  },
  {
    id: 'slides-total',
    domain: 'education',
    level: 2,
    request: w(
      'The video shows the slides of a school report. How many pupils do the clubs have in all?',
      '视频里是一份学校报告的幻灯片。各社团一共有多少名学生？',
    ),
    tools: ['ask_question_about_video'],
    make({ random }) {
      const clubs = random
        .sample(['Chess', 'Drama', 'Garden', 'Music', 'Tennis'], 3)
        .map((club) => ({ club, pupils: random.int(21, 98) }));
      return {
        attachments: [
          {
            path: 'report.webm',
            type: 'video',
            slides: clubs.map(({ club, pupils }) => [`${club} club`, `Pupils ${pupils}`]),
          },
        ],
        check: exactly(sum(clubs.map(({ pupils }) => pupils))),
        milestones: clubs.map(({ pupils }) => `Pupils ${pupils}`),
      };
    },
    *solve({ files }) {
      const slides = new Map(
        [...(yield* watch(files[0])).matchAll(/(\w+) club\s+Pupils (\d+)/g)].map(([, club, pupils]) => [
          club,
          Number(pupils),
        ]),
      );
      return sum([...slides.values()]);
    },
  },
  {
    id: 'board-counters',
    domain: 'games',
    level: 2,
    request: w(
      'How many {colour} counters are on the board in this picture?',
      '这张图片里的棋盘上有多少枚{colour}棋子？',
    ),
    tools: ['ask_question_about_image', 'execute_code'],
    make({ random }) {
      const colour = random.pick(COUNTERS);
      const cells = random.shuffle(
        COUNTERS.flatMap(({ en }) => times(random.int(3, 9), () => en.charAt(0)))
          .join('')
          .padEnd(30, '.')
          .split(''),
      );
      return {
        slots: { colour },
        attachments: [
          {
            path: 'board.bmp',
            type: 'counters',
            lines: times(5, (row) => cells.slice(6 * row, 6 * row + 6).join('')),
          },
        ],
        check: exactly(cells.filter((cell) => cell === colour.en.charAt(0)).length),
        milestones: [],
      };
    },
    *solve({ slots, language, files: [path] }) {
      const channel = COUNTERS.findIndex((colour) => colour[language] === slots.colour);
      return yield* compute(
        'A bitmap is easy to read. I count the top edge of each patch of that colour.',
        `const bytes = readBytes('${path}'), view = new DataView(bytes.buffer);
const [start, width, height] = [10, 18, 22].map((at) => view.getInt32(at, true));
const has = (x, y) => [0, 1, 2].every((rgb) => bytes[start + 3 * (y * width + x) + 2 - rgb] > 150 === (rgb === ${channel}));
let count = 0;
for (let y = 1; y < height; y++)
  for (let x = 1; x < width; x++) {
    let end = x, isEdge = true;
    for (; end < width && has(end, y); end++) isEdge &&= !has(end, y - 1);
    if (end > x && isEdge) count++;
    x = end;
  }
console.log(count);`,
      );
    },
  },
];
