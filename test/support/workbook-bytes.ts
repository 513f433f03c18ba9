import { crc32 } from 'node:zlib';

/** An independent parser of the format in docs/formats.md, which shares no code with the app's. */
export function splitWorkbook(bytes) {
  const start = bytes.indexOf('\n', 20) + 1;
  const header = JSON.parse(bytes.subarray(20, start));
  const end = start + header.workspaceBytes;
  return { header, workspace: JSON.parse(bytes.subarray(start, end)), rest: bytes.subarray(end) };
}

/** The workbook with its parts altered, and its checksum recomputed. */
export function alterWorkbook(bytes, alter) {
  const sections = splitWorkbook(bytes);
  alter(sections);
  const json = Buffer.from(JSON.stringify(sections.workspace));
  const header = { ...sections.header, workspaceBytes: json.length, workspaceChecksum: crc32(json) };
  return Buffer.concat([
    Buffer.from(`Slopewise workbook\0\n${JSON.stringify(header)}\n`),
    json,
    sections.rest,
  ]);
}
