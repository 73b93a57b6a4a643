// Blocking messages over a pipe: a length, then a value in V8's own format, which keeps typed arrays and errors.
import { Buffer } from 'node:buffer';
import { readSync, writeFileSync } from 'node:fs';
import { Deserializer, Serializer } from 'node:v8';

/**
 * @param {number} pipe
 * @param {unknown} value
 */
export function send(pipe, value) {
  // Unlike v8.serialize, this gives each array its own buffer and offset again.
  const serializer = new Serializer();
  serializer.writeHeader();
  serializer.writeValue(value);
  const bytes = serializer.releaseBuffer();
  writeFileSync(pipe, Uint32Array.of(bytes.length));
  writeFileSync(pipe, bytes);
}

/**
 * @param {number} pipe
 * @param {number} length
 */
function read(pipe, length) {
  const bytes = Buffer.allocUnsafeSlow(length);
  for (let done = 0; done < length;) {
    const count = readSync(pipe, bytes, done, length - done, null);
    if (count === 0) return undefined;
    done += count;
  }
  return bytes;
}

/**
 * Gives undefined once the other side has ended.
 * @param {number} pipe
 */
export function receive(pipe) {
  const header = read(pipe, 4);
  const bytes = header && read(pipe, header.readUInt32LE());
  if (!bytes) return undefined;
  const deserializer = new Deserializer(bytes);
  deserializer.readHeader();
  return deserializer.readValue();
}

/**
 * The typed arrays anywhere within a value.
 * @param {unknown} value
 * @returns {Float64Array[]}
 */
export function arraysIn(value) {
  if (ArrayBuffer.isView(value)) return [/** @type {Float64Array} */ (value)];
  return value && typeof value === 'object' ? Object.values(value).flatMap(arraysIn) : [];
}
