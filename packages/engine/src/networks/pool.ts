import { toMatrix } from '../features/table.ts';
import type { Head, Loss } from '../heads/head.ts';
import type { PoolMember } from '../models/model.ts';
import type { Course } from './train.ts';

/** An epoch of a large pool is a fresh sample of this many windows, so that training can stop between them. */
const MOST_IN_EPOCH = 100_000;
const MOST_HELD_OUT = 60_000;

/** The loss of cutoffs that count through all the series, from each series' own. */
function joined(losses: Loss[], offsets: number[], owners: Int32Array): Loss {
  const own = new Int32Array(1);
  return (outputs, cutoffs, gradients) => {
    const width = outputs.length / cutoffs.length;
    const [output, gradient] = [new Float32Array(width), new Float32Array(width)];
    let total = 0;
    for (let sample = 0, at = 0; sample < cutoffs.length; sample++, at += width) {
      const owner = owners[cutoffs[sample]];
      own[0] = cutoffs[sample] - offsets[owner];
      for (let i = 0; i < width; i++) output[i] = outputs[at + i];
      total += losses[owner](output, own, gradients && gradient);
      if (gradients) for (let i = 0; i < width; i++) gradients[at + i] = gradient[i] / cutoffs.length;
    }
    return total;
  };
}

/** The series' rows end to end. No window reaches from one series into the next, since each starts at the row `first`. */
export function pooledCourse(
  members: PoolMember[],
  head: Head,
  { inputs, horizons }: { inputs: number; horizons: number[] },
  first: number,
): Course {
  const owners = new Int32Array(members.reduce((sum, { count }) => sum + count, 0));
  const x = new Float32Array(owners.length * inputs);
  const [offsets, fitting, heldOut]: number[][] = [[], [], []];
  let offset = 0;
  const lessons = members.map((member, index) => {
    const { rows, ...training } = member.make();
    x.set(toMatrix(rows.table, 0, member.count), offset * inputs);
    owners.fill(index, offset, offset + member.count);
    for (let row = first; row < member.count; row++)
      (row < training.heldOutFrom ? fitting : heldOut).push(offset + row);
    offsets.push(offset);
    offset += member.count;
    const lesson = head.teach(rows, horizons, training);
    return { fitting: lesson.fitting, heldOut: lesson.heldOut, decides: lesson.stopsEarly };
  });
  const lossOf = (kind: 'fitting' | 'heldOut'): Loss =>
    joined(
      lessons.map((lesson) => lesson[kind]),
      offsets,
      owners,
    );
  const stride = Math.ceil(heldOut.length / MOST_HELD_OUT);
  return {
    x,
    fitting: { cutoffs: Int32Array.from(fitting), loss: lossOf('fitting'), inEpoch: MOST_IN_EPOCH },
    heldOut: {
      cutoffs: Int32Array.from(heldOut.filter((_, i) => i % stride === 0)),
      loss: lossOf('heldOut'),
      decides: lessons.some(({ decides }) => decides),
    },
  };
}
