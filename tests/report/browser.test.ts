/* global document, getComputedStyle, innerWidth */
import { statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { root, sandbox } from '@tapecast/testing';
import { chromium } from 'playwright-core';
import { diagnose, forecast, read, select } from 'tapecast';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';

const NAMES = ['<script>', `</script><img src=x onerror="alert(1)"><!--'&amp;${'x'.repeat(60)}`];
const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };

const { path } = sandbox();
const { series } = await read(`${root}node_modules/vega-datasets/data/sp500-2000.csv`);
const [prices] = series;
const data = {
  series: [
    { ...prices, name: NAMES[0] },
    { name: NAMES[1], times: prices.times, values: prices.volume },
  ],
  defaultTarget: NAMES[0],
};
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' });
afterAll(() => browser.close());
beforeAll(async () => {
  await forecast(data, { refit: 'never', importance: true, out: path('forecast') });
  await diagnose(data, { out: path('diagnose') });
  await select(data, { features: ['technical'], out: path('select') });
});

/** Whatever is done on the page, nothing may reach the console or the network. */
async function onPage(name, options, use) {
  const url = pathToFileURL(path(`${name}/report.html`)).href;
  const page = await browser.newPage(options);
  const events = [];
  page.on('console', (message) => events.push(message.text()));
  page.on('pageerror', (error) => events.push(error.message));
  page.on('request', (request) => events.push(request.url()));
  await page.goto(url);
  await use(page);
  await page.close();
  expect(events).toEqual([url]);
}

/** The size on the screen of the smallest letters in a chart, and the labels that leave the window. */
const lettering = () => {
  const labels = [...document.querySelectorAll('svg text')].filter(
    (label) => label.getBoundingClientRect().width > 0,
  );
  const sizeOf = (label) =>
    parseFloat(getComputedStyle(label).fontSize) * label.ownerSVGElement.getScreenCTM().a;
  const isCut = ({ left, right }) => left < 0 || right > innerWidth;
  return {
    smallest: Math.min(...labels.map(sizeOf)),
    cut: labels.filter((label) => isCut(label.getBoundingClientRect())).map(({ textContent }) => textContent),
    pageWidth: document.documentElement.scrollWidth,
  };
};

/** WCAG's, against the page: the least of any text, and of any line of a chart's own colour. */
const contrasts = () => {
  const luminance = (colour) =>
    colour
      .match(/[\d.]+/g)
      .slice(0, 3)
      .reduce(
        (sum, part, i) => sum + [0.2126, 0.7152, 0.0722][i] * ((part / 255 + 0.055) / 1.055) ** 2.4,
        0.05,
      );
  const paper = luminance(getComputedStyle(document.body).backgroundColor);
  const least = (selector, property) =>
    Math.min(
      ...Array.from(document.querySelectorAll(selector), (element) => {
        const own = luminance(getComputedStyle(element)[property]);
        return Math.max(own / paper, paper / own);
      }),
    );
  return {
    isDark: paper < 0.2,
    text: Math.min(least('h1, h3, p, td, th, a', 'color'), least('svg text', 'fill')),
    lines: least('svg [aria-label=line]:not([stroke*=rule]) path', 'stroke'),
  };
};

describe.each(['forecast', 'diagnose', 'select'])('the page of %s', (name) => {
  it('is under 2 MB', () => expect(statSync(path(`${name}/report.html`)).size).toBeLessThan(2e6));

  it('keeps names as text', () =>
    onPage(name, {}, async (page) => {
      expect(await page.title()).toContain(NAMES[0]);
      expect(await page.locator('h1').innerText()).toContain(NAMES[0]);
      expect(await page.locator('svg text', { hasText: NAMES[0] }).count()).toBeGreaterThan(0);
      expect(await page.locator('img, svg script').count()).toBe(0);
      if (name !== 'select') expect(await page.locator('main').innerText()).toContain(NAMES[1]);
    }));

  it('fits a phone, with legible charts', () =>
    onPage(name, PHONE, async (page) => {
      for (const summary of await page.locator('summary').all()) await summary.click();
      const { smallest, cut, pageWidth } = await page.evaluate(lettering);
      expect([pageWidth, cut]).toEqual([PHONE.viewport.width, []]);
      expect(smallest).toBeGreaterThan(10);
    }));

  it.each([
    ['light', 'screen', false],
    ['dark', 'screen', true],
    ['dark', 'print', false],
  ])('has contrast in %s mode, in %s', (colorScheme, media, dark) =>
    onPage(name, { colorScheme }, async (page) => {
      await page.emulateMedia({ media });
      const { isDark, text, lines } = await page.evaluate(contrasts);
      expect(isDark).toBe(dark);
      expect(text).toBeGreaterThan(4.5);
      expect(lines).toBeGreaterThan(3);
    }),
  );

  it('prints every chart and table, and no control', () =>
    onPage(name, {}, async (page) => {
      await page.emulateMedia({ media: 'print' });
      const shown = (selector) =>
        page.locator(selector).evaluateAll((all) => all.map((one) => one.checkVisibility()));
      expect(new Set(await shown('svg:not(.narrow), .table'))).toEqual(new Set([true]));
      expect(await shown('button, nav')).not.toContain(true);
      expect((await page.pdf()).length).toBeGreaterThan(20_000);
    }));
});

it('zooms by its buttons, its slider and a drag, at any horizon', () =>
  onPage('forecast', {}, async (page) => {
    const plot = page.locator('.u-over').first();
    /** The date, what happened and the forecast under the pointer, at a share of the width. */
    const readAt = async (share) => {
      const { width } = await plot.boundingBox();
      await plot.hover({ position: { x: Math.min(Math.max(share * width, 1), width - 1), y: 50 } });
      return page.locator('.u-legend').first().locator('.u-value').allInnerTexts();
    };
    const rowAt = async (share) => prices.times.indexOf(Date.parse((await readAt(share))[0]));
    const last = prices.times.length - 1;

    expect([await rowAt(0), await rowAt(1)]).toEqual([last - 49, last]);
    const [, actual, predicted] = (await readAt(1)).map((text) => Number(text.replace(',', '')));
    expect(actual).toBeCloseTo(prices.values[last], 1);
    expect(predicted / prices.values[last - 1]).toBeCloseTo(1, 2);

    await page.getByRole('button', { name: 'Zoom in' }).click();
    expect((await rowAt(1)) - (await rowAt(0))).toBe(19);
    await page.getByRole('slider').press('Home');
    expect((await readAt(0))[0]).toBe('2002-01-03');
    await page.getByRole('button', { name: 'All' }).click();
    expect((await rowAt(1)) - (await rowAt(0))).toBeGreaterThan(3800);
    await plot.dragTo(plot, { sourcePosition: { x: 200, y: 50 }, targetPosition: { x: 220, y: 50 } });
    expect((await rowAt(1)) - (await rowAt(0))).toBeLessThan(120);
    await page.getByRole('combobox').selectOption('1 year ahead');
    await page.getByRole('slider').press('Home');
    expect((await readAt(0))[0]).toBe('2003-01-02');
  }));

it('shows the close-up without scripts too', () =>
  onPage('forecast', { javaScriptEnabled: false }, async (page) => {
    expect(await page.getByRole('img', { name: 'Close up: As prices' }).isVisible()).toBe(true);
    expect(await page.getByRole('slider').isVisible()).toBe(false);
  }));
