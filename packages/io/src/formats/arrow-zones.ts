// Arrow's libraries trust the length of every list in a schema, so one damaged byte can make them fill the memory.
// Buffer's own readers throw past the end. The slots are those of Arrow's Message.fbs and Schema.fbs.
const SLOTS = { header: 2, fields: 1, name: 0, typeId: 2, type: 3, timezone: 1 };
const TIMESTAMP = 10;

/** The zone of each column of timestamps in an Arrow schema, which is null where they have none. */
export function arrowZones(base64: string): Map<string, string | null> {
  const bytes = Buffer.from(base64, 'base64');
  const follow = (at: number): number => at + bytes.readUInt32LE(at);
  /** Where a FlatBuffers table keeps a slot, or 0 if it has none. */
  const placeOf = (table: number, slot: number): number => {
    const vtable = table - bytes.readInt32LE(table);
    const offset = 4 + 2 * slot < bytes.readUInt16LE(vtable) ? bytes.readUInt16LE(vtable + 4 + 2 * slot) : 0;
    return offset && table + offset;
  };
  const child = (table: number, slot: number): number => follow(placeOf(table, slot));
  const text = (table: number, slot: number): string => {
    if (placeOf(table, slot) === 0) return '';
    const start = child(table, slot) + 4;
    return bytes.toString('utf8', start, start + bytes.readUInt32LE(start - 4));
  };

  // The message follows its length, and since Arrow 0.15 a marker before that.
  const message = follow(bytes.readInt32LE(0) === -1 ? 8 : 4);
  const fields = child(child(message, SLOTS.header), SLOTS.fields);
  const zones = new Map<string, string | null>();
  for (let i = 1; i <= bytes.readUInt32LE(fields); i++) {
    const field = follow(fields + 4 * i);
    if (bytes[placeOf(field, SLOTS.typeId)] === TIMESTAMP)
      zones.set(text(field, SLOTS.name), text(child(field, SLOTS.type), SLOTS.timezone) || null);
  }
  return zones;
}
