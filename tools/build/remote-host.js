// Loads the addon that its argument names, and answers remote-addon.js on its standard input and output.
import { createRequire } from 'node:module';
import { arraysIn, receive, send } from './remote-messages.js';

/** The addon, then every instance made of its classes. A request names one by its index. */
const objects = [createRequire(import.meta.url)(process.argv[2])];

/** @param {number} id */
function handle(id) {
  const owner = id === 0 ? objects[0] : Object.getPrototypeOf(objects[id]);
  return { id, methods: Object.getOwnPropertyNames(owner).filter((name) => name !== 'constructor') };
}

send(1, { result: handle(0) });
for (let request; (request = receive(0));) {
  const { id, method, args, construct } = request;
  try {
    const target = objects[id];
    const result = construct
      ? handle(objects.push(new target[method](...args)) - 1)
      : target[method](...args);
    send(1, { result, arrays: arraysIn(args) });
  } catch (error) {
    send(1, { error });
  }
}
