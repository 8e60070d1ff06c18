import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { APP_FOLDER } from '../../src/cli/server.ts';
import { lookUpExhibit, pinsOf } from '../../src/packs/gallery.ts';
import { writeRunFile } from '../../src/store/run-file.ts';
import { RECORDINGS } from '../../src/ui/recordings.ts';
import { chooseFiles, expectAccessible, link, press, useApp, withResolvers } from '../support/app.ts';
import { hasData, sharedPath } from '../support/shared.ts';
import { startStaticHost } from '../support/static-host.ts';

const app = useApp();

const readRecording = ({ name }) => JSON.parse(readFileSync(`fixtures/recordings/${name}.json`, 'utf8'));
const isOutside = ({ hostname }) => !['localhost', '127.0.0.1'].includes(hostname);
const openCard = (page, { title }) => link(page, `See the results : ${title}`).click();

async function openFenced(address) {
  const page = await app.open(address, { serviceWorkers: 'block' });
  await page.context().route(isOutside, (route) => route.abort());
  return page;
}

test('an empty page leads to the gallery, whose runs open once, apart, and with their caveats', async () => {
  const exhibit = lookUpExhibit('small-models');
  const page = await openFenced('#/leaderboard');
  await link(page, "See real models' results in the gallery").click();
  await page.getByText('Comes with this page').waitFor();
  await expectAccessible(page);
  const mayVerify = withResolvers();
  await page.route(/assets\/verify-[^/]*\.js$/, (route) => mayVerify.promise.then(() => route.continue()));
  await openCard(page, exhibit);
  const results = page.getByRole('region', { name: 'Results', exact: true });
  await results.getByText('being checked', { exact: true }).first().waitFor();
  expect(await results.innerText()).not.toMatch(/not verified|if its scores are true|as its sender gave/);
  mayVerify.resolve();
  await page.getByText(exhibit.warning).and(page.locator('.notice')).waitFor();
  await page.getByText('more caveats, and the credit').click();
  await page.getByText(exhibit.credit).waitFor();
  await page.getByRole('heading', { name: /^Why SmolLM3.* failed/ }).waitFor();

  await page.goBack();
  await page.getByText('Already in this browser').waitFor();
  await page.reload();
  await openCard(page, exhibit);
  await page.getByText('more caveats, and the credit').waitFor();
  await link(page, 'Runs').click();
  await page.getByText('You have no runs of your own yet').waitFor();
  const rows = page.getByRole('list', { name: 'From the gallery' }).getByRole('listitem');
  expect(await rows.getByText(exhibit.warning).count()).toBe(exhibit.entries.length);
  const { run, episode } = readRecording(RECORDINGS[0]);
  await chooseFiles(page, 'Import run files', ['mine.jsonl', writeRunFile(run, [episode]).join('')]);
  await page.getByRole('list', { name: 'Your runs' }).waitFor();
  await link(page, 'Leaderboard').click();
  const marks = page.getByLabel('Table of results').getByText('gallery', { exact: true });
  await marks.first().waitFor();
  await page.getByText(exhibit.warning).waitFor();
  expect(await marks.count()).toBe(exhibit.entries.length);
  await page.getByLabel("Include the gallery's runs").uncheck();
  await page.getByText(exhibit.warning).waitFor({ state: 'detached' });
  expect(await marks.count()).toBe(0);
});

test.skipIf(!hasData)(
  'a failed download says why, is tried again, and gives way to a dropped file',
  async () => {
    const exhibit = lookUpExhibit('gpt-4o-airline');
    const [{ name, url }] = pinsOf(exhibit);
    const page = await openFenced('#/gallery');
    let answer = { status: 404 };
    await page.route(url, (route) =>
      route.fulfill({ ...answer, headers: { 'access-control-allow-origin': '*' } }),
    );
    await openCard(page, exhibit);
    await page.getByText('These results come from GitHub, and could not be downloaded.').waitFor();
    await page.getByText('the server answered 404').waitFor({ state: 'hidden' });
    await page.getByText('Details', { exact: true }).click();
    await page.getByText('the server answered 404').waitFor();
    answer = { body: '<html>Sign in' };
    await press(page, 'Try again');
    await page.getByText('a Wi-Fi login').waitFor({ state: 'attached' });
    await chooseFiles(page, 'Choose the files', ['gpt-4o-airline.json', '[]']);
    await page.getByText('None of these files has the content').waitFor();
    await chooseFiles(page, 'Choose the files', sharedPath('data/tau-bench', name));
    await page.getByText(exhibit.warning).waitFor();
    expect(await page.locator('.score').first().innerText()).toBe('42.0%');
    expect((await page.locator('main').innerText()).match(/19 of/g)).toHaveLength(1);
  },
);

/** A page on another origin, whose HTML is `blog.html`. Under `/isolated` it is cross-origin isolated. */
async function startBlog() {
  const blog = { html: '' };
  const server = createServer(({ url }, response) => {
    if (url === '/isolated') response.setHeader('Cross-Origin-Embedder-Policy', 'require-corp');
    response.setHeader('Content-Type', 'text/html; charset=utf-8').end(blog.html);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => new Promise((resolve) => server.close(resolve).closeAllConnections()));
  return Object.assign(blog, { url: `http://127.0.0.1:${server.address().port}/` });
}

/** Runs in each frame, and notes every way to storage that its code so much as looks at. */
function watchStorage() {
  globalThis.touched = [];
  const ways = [
    [globalThis, 'localStorage', 'sessionStorage', 'indexedDB', 'caches'],
    [navigator, 'serviceWorker', 'storage'],
    [document, 'cookie'],
  ];
  for (const [owner, ...names] of ways)
    for (const name of names)
      Object.defineProperty(owner, name, { get: () => void globalThis.touched.push(name) });
}

test('another site can frame the player, which touches no storage, and never the main page', async () => {
  const { name, model } = RECORDINGS.find((each) => readRecording(each).episode.result.score === 0);
  const page = await openFenced(`player.html#/recording/${name}`);
  const home = new URL('.', page.url()).href;
  await page.getByLabel('Why it failed').waitFor();
  await expectAccessible(page);
  await page.goto(await link(page, 'Open in Benchtop').evaluate(({ href }) => href));
  await press(page, 'Keep it, to fork or try it');
  await link(page, 'The whole run').waitFor();
  await press(page, 'Step back');
  const position = await page.getByText(/^Step \d+ of/).innerText();
  await press(page, 'Share');
  await page.getByText('Embed it in a blog or slides').click();

  const blog = await startBlog();
  blog.html = await page.getByLabel('Snippet').inputValue();
  await page.goto('about:blank');
  await page.addInitScript(watchStorage);
  const scripts = [];
  page.on('request', (request) => request.url().endsWith('.js') && scripts.push(request.url()));
  await page.goto(`${blog.url}isolated`);
  const frame = page.frameLocator('iframe');
  await frame.getByRole('heading', { name: model }).waitFor();
  await frame.getByText(position).waitFor();
  await frame.getByLabel('Why it failed').waitFor();
  await frame.getByLabel('World').locator(':scope > :not(.hint)').first().waitFor();
  await frame
    .getByRole('button', { name: 'What was sent' })
    .first()
    .evaluate((button) => button.click());
  await page.waitForLoadState('networkidle');
  expect(await page.frames()[1].evaluate('touched')).toEqual([]);
  const codeOf = (url) => readFileSync(path.join(APP_FOLDER, new URL(url).pathname), 'utf8');
  expect(scripts.length).toBeGreaterThan(2);
  expect(scripts.filter((url) => /localStorage|indexedDB|serviceWorker/.test(codeOf(url)))).toEqual([]);

  await page.frames()[1].evaluate('location.hash = location.hash.slice(0, 60)');
  await frame.getByText('This link is cut off').waitFor();

  blog.html = `<iframe src="${home}"></iframe>`;
  const refusal = page.waitForEvent('console', (message) => message.text().includes('frame-ancestors'));
  await Promise.all([refusal, page.goto(blog.url)]);

  blog.html = `<iframe src="${(await startStaticHost()).url}#/new"></iframe>`;
  await page.goto(blog.url);
  await frame.getByText("Benchtop does not run inside another site's page").waitFor();
  expect(await frame.locator('main').count()).toBe(0);
  expect(await page.frames()[1].evaluate('touched')).toEqual([]);

  const rules = readFileSync(path.join(APP_FOLDER, '_headers'), 'utf8').split(/^(?=\/)/m);
  const unframed = rules.filter((rule) => rule.includes('frame-ancestors'));
  expect(unframed.map((rule) => rule.split('\n')[0])).toEqual(['/', '/index.html', '/index']);
});
