import type { PlotOptions } from '@observablehq/plot';
import { note } from '../page/blocks.ts';
import { html, type Content, type Html } from '../page/html.ts';
import { draw } from './draw.ts';
import type { Pen } from './pens.ts';

/** Charts are drawn at about the size that they are seen at, so that their letters stay legible. */
const [NARROW, WIDE] = [390, 880];

export interface Panel {
  caption?: string;
  /** Whether it takes the page's width. It is then drawn a second time, for phones. */
  wide?: boolean;
  plot: PlotOptions | ((width: number) => PlotOptions);
}

export interface Figure {
  title: string;
  /** How to read it. */
  reading: string;
  legend?: Pen[];
  panels: Panel[];
  /** What stands in for the legend and the panels where scripts run. */
  live?: Content;
  notes?: string[];
}

const keyOf = ({ label, colour, shape, opacity = 1 }: Pen): Html =>
  html`<span><i class="${shape}" style="color:${colour};opacity:${opacity}"></i>${label}</span>`;

function panelOf({ caption, wide, plot }: Panel, title: string): Html {
  const at = (width: number, className = ''): Html =>
    draw(typeof plot === 'function' ? plot(width) : plot, width, className);
  return html`<div class="${wide && 'full'}">${caption && html`<h4>${caption}</h4>`}
    <div role="img" aria-label="${title}${caption && `: ${caption}`}">${wide ? [at(WIDE, 'wide'), at(NARROW, 'narrow')] : at(NARROW)}</div>
  </div>`;
}

/** Nothing, if it has no panels. One that is alone is wide, unless it says otherwise. */
export function figure({ title, reading, legend = [], panels, live, notes = [] }: Figure): Content {
  if (panels.length === 0) return null;
  return html`<figure>
    <figcaption><h3>${title}</h3><p>${reading}</p></figcaption>
    ${live}
    ${legend.length > 0 && html`<div class="legend">${legend.map(keyOf)}</div>`}
    <div class="panels">${panels.map((panel) => panelOf({ wide: panels.length === 1, ...panel }, title))}</div>
    ${note(notes.filter(Boolean).join(' '))}
  </figure>`;
}
