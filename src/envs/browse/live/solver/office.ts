import { DESKS, type DeskName, type Item } from '../../../../../fixtures/browse/office.ts';
import { BOARDS, OFFICE_SITES } from '../world/choices.ts';
import type { Browser, Moves } from './browser.ts';
import { decide, readSaying, standing, type Brief, type Message } from './decisions.ts';

/** The reference solver of hard tasks. To save steps, it opens the Archive and the boards only if a mechanism uses them. */

type Handles = (mechanism: string) => boolean;

const POST = /^(.+?), (\d\d \w+ [\d:]+): (.*)$/;

function* readForum(browser: Browser, first: string, handles: Handles, readsAll: boolean): Moves<Message[]> {
  const messages: Message[] = [];
  const titles = (): string[] => browser.rows().map(([, title = '']) => title);
  function* readThreads(wanted: string[]): Moves {
    for (const title of wanted) {
      if (!browser.find(title)) yield* browser.back('Another thread may have more.');
      yield* browser.click(title);
      for (const { name } of yield* browser.readToEnd()) {
        const [, author, when = '', text = ''] = POST.exec(name) ?? [];
        if (author) messages.push({ author, when, isMail: false, ...readSaying(text) });
      }
    }
  }

  yield* browser.click(OFFICE_SITES.forum);
  const latest = titles();
  yield* readThreads(latest.filter((title) => title === first || readsAll));
  for (const board of handles('older-thread') ? BOARDS : []) {
    if (!browser.find(board)) yield* browser.back('The boards have older threads.');
    yield* browser.click(board);
    yield* readThreads(titles().filter((title) => !latest.includes(title)));
  }
  return messages;
}

/** Opens the mail of the person in charge, and of each deputy that it learns of. */
function* readMail(browser: Browser, messages: Message[], boss: string, handles: Handles): Moves {
  if (!browser.find(OFFICE_SITES.mail))
    yield* browser.back('The end of a long thread has no links to the sites.');
  yield* browser.click(OFFICE_SITES.mail);
  const matters = (author = ''): boolean =>
    author === boss || messages.some(({ slots }) => slots.who === author);
  for (const folder of ['Inbox', ...(handles('archived') ? ['Archive'] : [])]) {
    if (folder !== 'Inbox') yield* browser.click(folder);
    const rows = browser.rows();
    const unread = (): string[] | undefined =>
      rows.find(([author, , when]) => matters(author) && !messages.some((message) => message.when === when));
    for (let row = unread(); row; row = unread()) {
      const [author = '', subject = '', when = ''] = row;
      if (!browser.find(subject)) yield* browser.back('There is more to read.');
      yield* browser.click(subject, `${author} may have written a decision under any subject.`);
      messages.push({
        author,
        when,
        isMail: true,
        ...readSaying(browser.read(/^text "From .*\ntext "(.*)"$/m) ?? ''),
      });
    }
  }
}

function* openList(browser: Browser, desk: DeskName): Moves {
  yield* browser.click(desk === 'dispatch' ? OFFICE_SITES.admin : OFFICE_SITES.travel);
  yield* browser.click(desk === 'dispatch' ? 'Orders' : 'My trips');
}

/** Turns the pages of a list one way until it ends, and visits each. */
function* leaf(browser: Browser, button: string, visit: (rows: string[][]) => Moves | undefined): Moves {
  yield* visit(browser.rows()) ?? [];
  while (browser.canUse(button)) {
    yield* browser.click(button);
    yield* visit(browser.rows()) ?? [];
  }
}

/** Whether the record that a proviso names, on the other desk's site, has the status that it asks for. */
function* isMet(
  browser: Browser,
  desk: DeskName,
  { slots: { record = '', status } }: Message,
): Moves<boolean> {
  yield* openList(browser, desk === 'dispatch' ? 'meals' : 'dispatch');
  const row = (): string[] | undefined => browser.rows().find(([key]) => record.includes(` ${key} `));
  while (!row()) yield* browser.click('Next');
  return row()?.at(-1) === status;
}

function* ship(browser: Browser, fates: Map<string, string>, verifies: boolean): Moves {
  for (const button of verifies ? ['Previous', 'Next'] : ['Previous']) {
    yield* leaf(browser, button, function* (rows) {
      for (const [key = ''] of rows) if (fates.get(key) === 'Shipped') yield* browser.click(`Select ${key}`);
    });
    if (browser.canUse('Mark as shipped')) yield* browser.click('Mark as shipped');
  }
}

function* setMeals(browser: Browser, fates: Map<string, string>, verifies: boolean): Moves {
  yield* leaf(browser, 'Previous', function* (rows) {
    for (const [key = ''] of rows) {
      const meal = fates.get(key);
      for (let attempt = 0; meal && attempt < (verifies ? 2 : 1); attempt++) {
        yield* browser.click(
          key,
          attempt ? 'I look whether it was saved.' : `${key} must have the meal ${meal}.`,
        );
        const isRight = browser.find('Meal')?.states.includes(`selected="${meal}"`);
        if (!isRight) {
          yield* browser.select('Meal', meal);
          yield* browser.click('Save meal');
        }
        yield* browser.click('My trips');
        if (isRight) break;
      }
    }
  });
}

export function* solveOffice(browser: Browser, brief: Brief, mechanisms: string[]): Moves {
  const { desk, boss, overlooked } = brief;
  const handles: Handles = (name) => name !== overlooked && mechanisms.includes(name);
  const read = yield* readForum(browser, DESKS[desk].thread, handles, overlooked !== 'other-thread');
  yield* readMail(browser, read, boss, handles);
  const messages = standing(read, brief);
  const proviso = messages.find(({ says }) => says === 'proviso');
  const holds = proviso !== undefined && (yield* isMet(browser, desk, proviso)) === handles('proviso');

  yield* openList(browser, desk);
  if (desk === 'dispatch') yield* browser.select('Status', 'Paid');
  const items: Item[] = [];
  yield* leaf(browser, 'Next', (rows) => {
    for (const [key = '', person = '', group = '', ...rest] of rows)
      if (rest.at(-1) !== 'Cancelled') items.push({ key, person, group });
    return undefined;
  });
  yield* (desk === 'dispatch' ? ship : setMeals)(
    browser,
    decide(messages, items, holds, brief),
    handles('lost-save'),
  );
}
