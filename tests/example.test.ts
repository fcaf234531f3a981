// The example application, compiled and linked by us alone, and used as a person would use it.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { bundle, compile, linkAngular, READING_LIST, serve } from '../examples/application.ts';
import { launchBrowser, openPage } from './support/browser.ts';
import { createEmptyDirectory } from './support/workspace.ts';

let browser, site;

before(async () => {
  const directory = createEmptyDirectory('example');
  compile(READING_LIST, join(directory, 'compiled'));
  await bundle(join(directory, 'compiled/main.js'), join(directory, 'scripts'), linkAngular(join(directory, 'linked')));
  site = await serve(join(directory, 'scripts'), fs.readFileSync(join(READING_LIST, 'index.html'), 'utf8'));
  browser = await launchBrowser();
});

after(async () => {
  site?.close();
  await browser?.close();
});

const sees = (page, text) => page.getByText(text, { exact: true }).waitFor();
const styleOf = (locator, name) => locator.evaluate((element, name) => getComputedStyle(element)[name], name);

test('typing and clicking change the list and its count', async (context) => {
  const page = await openPage(context, browser, site.url);
  await sees(page, 'One book to read');
  await page.locator('form button:disabled').waitFor();

  await page.getByPlaceholder('Title').fill('<b>Emma</b>');
  await page.getByRole('button', { name: 'Add' }).click();
  await sees(page, '2 books to read');
  assert.deepEqual(await page.locator('li a').allTextContents(), ['Middlemarch', 'Moby-Dick', '<b>Emma</b>']);
  assert.equal(await page.getByPlaceholder('Title').inputValue(), '');

  await page.getByRole('checkbox', { name: 'Moby-Dick' }).check();
  await page.getByRole('checkbox', { name: 'Emma' }).check();
  await sees(page, 'Nothing left to read');
});

test("a link leads to a lazy route, which uses an NgModule's component and pipe", async (context) => {
  const page = await openPage(context, browser, site.url);
  await page.getByRole('link', { name: 'Moby-Dick' }).click();
  await sees(page, 'Not rated');
  assert.equal(new URL(page.url()).pathname, '/books/2');

  const star = page.getByRole('button', { name: '3 of 5' });
  assert.equal(await styleOf(star, 'color'), 'rgb(128, 128, 128)');
  await star.click();
  await sees(page, 'Good');
  assert.equal(await styleOf(star, 'color'), 'rgb(218, 165, 32)');

  await page.goto(`${site.url}books/9`);
  await sees(page, 'There is no book number 9.');
});

test('the code of a deferred block loads only when it is asked for', async (context) => {
  const page = await openPage(context, browser, site.url);
  await sees(page, 'Show progress');
  const loadedScripts = await page.evaluate(() => {
    const scripts = performance
      .getEntriesByType('resource')
      .map(({ name }) => fetch(name).then((response) => response.text()));
    return Promise.all(scripts);
  });
  assert.ok(loadedScripts.some((text) => text.includes('Show progress')));
  assert.ok(!loadedScripts.some((text) => text.includes(' finished"')));

  await page.getByRole('button', { name: 'Show progress' }).click();
  await page.getByText('50% finished').waitFor();
});

test("a component's styles stay inside it", async (context) => {
  const page = await openPage(context, browser, site.url);
  assert.equal(await styleOf(page.locator('h1 a'), 'color'), 'rgb(102, 51, 153)');
  assert.notEqual(await styleOf(page.getByRole('link', { name: 'Moby-Dick' }), 'color'), 'rgb(102, 51, 153)');
  assert.equal(await styleOf(page.getByRole('link', { name: 'Middlemarch' }), 'textDecorationLine'), 'line-through');
});

test('messages are translated', async (context) => {
  const page = await openPage(context, browser, `${site.url}?lang=fr`);
  await sees(page, 'Liste de lecture');
  await page.getByRole('checkbox', { name: 'Middlemarch' }).uncheck();
  await sees(page, '2 livres à lire');
});
