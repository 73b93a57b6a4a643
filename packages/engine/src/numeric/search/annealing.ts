import { clampToUnit, type Search } from './search.ts';

/** The temperature and the step fall to this share over the budget. */
const FINAL_TEMPERATURE = 0.1;
const FIRST_STEP = 0.4;
/** With a time budget, it reheats after this many trials. */
const TIMED_CYCLE = 100;

/** Simulated annealing (Kirkpatrick, Gelatt and Vecchi, 1983). The temperature's unit is the typical rise in loss. */
export const annealing: Search = function* ({ start, trials }, random) {
  const cycle = trials === Infinity ? TIMED_CYCLE : trials;
  let point = start;
  let [loss] = yield { points: [start] };
  let typicalRise = 0;
  for (let trial = 0; ; trial++) {
    const temperature = FINAL_TEMPERATURE ** ((trial % cycle) / cycle);
    const next = point.map((x) => clampToUnit(x + FIRST_STEP * temperature * random.normal()));
    const [nextLoss] = yield { points: [next] };
    const rise = nextLoss - loss;
    if (rise > 0 && rise < Infinity) typicalRise = typicalRise === 0 ? rise : Math.sqrt(typicalRise * rise);
    if (!(rise > 0) || random.uniform() < Math.exp(-rise / (temperature * typicalRise)))
      [point, loss] = [next, nextLoss];
  }
};
