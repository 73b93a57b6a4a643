import { simdLevel, version } from 'tapecast';
import type { Section, Study, Table } from '../study.ts';
import { figureOf } from './chart.ts';
import { element, type Element } from './element.ts';

const STYLE = `
:root { color-scheme: light dark; }
body { max-width: 960px; margin: 32px auto; padding: 0 16px; font: 16px/1.5 system-ui, sans-serif; }
h1 { line-height: 1.2; }
h2 { margin-top: 44px; padding-top: 12px; border-top: 2px solid; }
h4 { margin: 8px 0 0; font-size: 0.85rem; }
figure { margin: 24px 0; }
figcaption { font-weight: 600; }
.scrolls { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: 0.9rem; font-variant-numeric: tabular-nums; }
th, td { padding: 5px 14px 5px 0; border-bottom: 1px solid #8886; text-align: left; }
th { vertical-align: bottom; opacity: 0.7; }
td { white-space: nowrap; }
.legend, nav { display: flex; flex-wrap: wrap; gap: 4px 16px; margin: 6px 0; font-size: 0.85rem; }
.legend span { padding-left: 6px; border-left: 14px solid; line-height: 1.1; }
.panels { display: grid; grid-template-columns: repeat(auto-fit, minmax(280px, 1fr)); gap: 8px 16px; }
footer { margin-top: 44px; font-size: 0.85rem; opacity: 0.7; }
`;

const each = (tag: string, texts: string[]): Element[] => texts.map((text) => element(tag, [text]));

function tableOf({ title, head, rows }: Table): Element {
  const table = element('table', [
    element('tr', each('th', head)),
    ...rows.map((row) => element('tr', each('td', row))),
  ]);
  return element('figure', [element('figcaption', [title]), element('div', [table], { class: 'scrolls' })]);
}

const sectionOf = ({ title, findings, tables, charts = [], runs }: Section): Element =>
  element('section', [
    element('h2', [title]),
    ...each('p', findings),
    ...tables.map(tableOf),
    ...charts.map(figureOf),
    element('nav', ['Reports:', ...runs.map((run) => element('a', [run], { href: `${run}/report.html` }))]),
  ]);

export function frontPage({ title, about }: Study, sections: Section[], quick: boolean): string {
  const head = element('head', [
    element('meta', [], { charset: 'utf-8' }),
    element('meta', [], { name: 'viewport', content: 'width=device-width, initial-scale=1' }),
    element('title', [title]),
    element('style', [STYLE]),
  ]);
  const body = element('body', [
    element('h1', [title]),
    element('p', [about]),
    ...each('strong', quick ? ["This is a quick run. Its figures are not the study's."] : []),
    ...sections.map(sectionOf),
    element('footer', [`Made by tapecast ${version} on ${simdLevel()}.`]),
  ]);
  return `<!doctype html>${element('html', [head, body], { lang: 'en' }).outerHTML}`;
}
