import { inCube, type Search } from './search.ts';

/** The temperature and the step fall to this share over the budget. */
const COLDEST = 0.1;
const FIRST_STEP = 0.4;
/** Under a limit of time, it is heated again after so many trials. */
const TIMED_CYCLE = 100;

/** Simulated annealing (Kirkpatrick, Gelatt and Vecchi, 1983). The temperature is in units of the usual rise in loss. */
export const annealing: Search = function* ({ start, trials }, random) {
  const cycle = trials === Infinity ? TIMED_CYCLE : trials;
  let point = start;
  let [loss] = yield { points: [start] };
  let usualRise = 0;
  for (let trial = 0; ; trial++) {
    const temperature = COLDEST ** ((trial % cycle) / cycle);
    const next = point.map((place) => inCube(place + FIRST_STEP * temperature * random.normal()));
    const [nextLoss] = yield { points: [next] };
    const rise = nextLoss - loss;
    if (rise > 0 && rise < Infinity) usualRise = usualRise === 0 ? rise : Math.sqrt(usualRise * rise);
    if (!(rise > 0) || random.uniform() < Math.exp(-rise / (temperature * usualRise)))
      [point, loss] = [next, nextLoss];
  }
};
