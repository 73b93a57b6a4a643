// Stands in for the addon, and forwards every call to remote-host.js, whose command is in TAPECAST_REMOTE as JSON.
import { execFileSync, spawn } from 'node:child_process';
import { mkdtempSync, openSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { arraysIn, receive, send } from './remote-messages.js';

// Node's own pipes to a child cannot block; named ones can. The shell opens them, so a host that fails to start
// gives an end of file and no endless wait.
const cwd = mkdtempSync(join(tmpdir(), 'tapecast-'));
const command = JSON.parse(process.env.TAPECAST_REMOTE ?? '');
execFileSync('mkfifo', ['requests', 'replies'], { cwd });
spawn('sh', ['-c', 'exec "$@" <requests >replies', 'sh', ...command], { cwd, stdio: 'inherit' }).unref();
const requests = openSync(join(cwd, 'requests'), 'w');
const replies = openSync(join(cwd, 'replies'), 'r');
rmSync(cwd, { recursive: true });

function reply() {
  const message = receive(replies);
  if (!message) throw new Error(`The addon's host has ended: ${command.join(' ')}`);
  if (message.error) throw message.error;
  return message;
}

/**
 * @param {{ id: number, methods: string[] }} handle
 * @returns {object}
 */
function standIn({ id, methods }) {
  /** @param {string} method */
  const forward = (method) =>
    function (/** @type {unknown[]} */ ...args) {
      const construct = Boolean(new.target);
      send(requests, { id, method, args, construct });
      const { result, arrays } = reply();
      // What a kernel writes into its arguments must show here too.
      arraysIn(args).forEach((array, i) => array.set(arrays[i]));
      return construct ? standIn(result) : result;
    };
  return Object.fromEntries(methods.map((method) => [method, forward(method)]));
}

const addon = standIn(reply().result);
// The name under which `require` looks for the whole export.
export { addon as 'module.exports' };
