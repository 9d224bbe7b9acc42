// Dropped files and folders as one zip archive, uncompressed, so that they travel together with their names.
export const MOST_FILES = 60_000;

const UTF8_NAMES = 0x0800;
const FIRST_DAY = 0x21;
const CRC_TABLE = Int32Array.from({ length: 256 }, (_, value) => {
  for (let bit = 0; bit < 8; bit++) value = value & 1 ? 0xedb88320 ^ (value >>> 1) : value >>> 1;
  return value;
});

async function crcOf(file) {
  const reader = file.stream().getReader();
  let crc = -1;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const bytes = part.value;
    for (let at = 0; at < bytes.length; at++) crc = CRC_TABLE[(crc ^ bytes[at]) & 0xff] ^ (crc >>> 8);
  }
  return ~crc >>> 0;
}

const two = (value) => [value & 0xff, (value >>> 8) & 0xff];
const four = (value) => [...two(value), ...two(value >>> 16)];
const zeros = (count) => Array(count).fill(0);

/** Each of `files` is {name, file}. */
export async function archiveOf(files) {
  const [parts, directory] = [[], []];
  let offset = 0;
  for (const { name, file } of files) {
    const path = new TextEncoder().encode(name);
    const crc = await crcOf(file).catch(() =>
      Promise.reject(new Error(`${name} cannot be read, or changed while it was read`)),
    );
    const facts = [
      ...two(20),
      ...two(UTF8_NAMES),
      ...zeros(4),
      ...two(FIRST_DAY),
      ...four(crc),
      ...four(file.size),
      ...four(file.size),
      ...two(path.length),
      ...zeros(2),
    ];
    const header = Uint8Array.from([...four(0x04034b50), ...facts, ...path]);
    directory.push(
      Uint8Array.from([...four(0x02014b50), ...two(20), ...facts, ...zeros(10), ...four(offset), ...path]),
    );
    parts.push(header, file);
    offset += header.length + file.size;
  }
  const size = directory.reduce((sum, entry) => sum + entry.length, 0);
  const count = two(files.length);
  const end = [
    ...four(0x06054b50),
    ...zeros(4),
    ...count,
    ...count,
    ...four(size),
    ...four(offset),
    ...zeros(2),
  ];
  return new Blob([...parts, ...directory, Uint8Array.from(end)]);
}

async function gather(entry, found) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
    found.push({ name: entry.fullPath.slice(1), file });
    return;
  }
  const reader = entry.createReader();
  const more = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let inside = await more(); inside.length && found.length <= MOST_FILES; inside = await more()) {
    for (const each of inside) await gather(each, found);
  }
}

export const named = (files) =>
  [...files].map((file) => ({ name: file.webkitRelativePath || file.name, file }));

/** It must be called during the drop, after which the browser takes the items away. */
export async function droppedFiles(transfer) {
  const entries = [...transfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  if (!entries.some((entry) => entry.isDirectory)) return named(transfer.files);
  const found = [];
  for (const entry of entries) await gather(entry, found);
  return found;
}
