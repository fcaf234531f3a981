import fs from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

export function findChromium() {
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  const candidates = process.env.PATH.split(delimiter).flatMap((directory) =>
    names.map((name) => join(directory, name)),
  );
  const found = process.env.CHROMIUM ?? candidates.find((path) => fs.existsSync(path));
  if (!found)
    throw new Error(
      "These tests need Chromium. Install it (Debian's package is `chromium`), or set CHROMIUM to its path.",
    );
  return found;
}

export const launchBrowser = () =>
  chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu', '--disable-quic'] });

/** Opens a page for one test, which fails if the page logs or throws an error. */
export async function openPage(context, browser, url) {
  const page = await browser.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.stack));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  context.after(async () => {
    await page.close();
    if (errors.length) throw new Error(errors.join('\n'));
  });
  await page.goto(url);
  return page;
}
