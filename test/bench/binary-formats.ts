/** Just enough of the .mat and .xlsx formats to write a table of numbers. */
import { deflateSync } from 'node:zlib';
import { strToU8, zipSync } from 'fflate';

const MAT = { int8: 1, int32: 5, uint32: 6, double: 9, matrix: 14, compressed: 15, doubleClass: 6 };

function encodeMatElement(type, values) {
  const bytes = Buffer.from(values.buffer, values.byteOffset, values.byteLength);
  const padding = type === MAT.compressed ? 0 : -bytes.length & 7;
  return Buffer.concat([
    Buffer.from(Uint32Array.of(type, bytes.length).buffer),
    bytes,
    Buffer.alloc(padding),
  ]);
}

function encodeMatVariable(name, rows, firstColumn, columnCount) {
  const values = new Float64Array(rows.length * columnCount);
  for (let j = 0; j < columnCount; j++)
    rows.forEach((row, i) => (values[j * rows.length + i] = row[firstColumn + j]));
  const parts = [
    encodeMatElement(MAT.uint32, Uint32Array.of(MAT.doubleClass, 0)),
    encodeMatElement(MAT.int32, Int32Array.of(rows.length, columnCount)),
    encodeMatElement(MAT.int8, Buffer.from(name)),
    encodeMatElement(MAT.double, values),
  ];
  return encodeMatElement(MAT.compressed, deflateSync(encodeMatElement(MAT.matrix, Buffer.concat(parts))));
}

/** X and y, compressed, as MATLAB's `save` writes by default. */
export function encodeMatFile(rows) {
  const predictorCount = rows[0].length - 1;
  return [
    Buffer.from(`${'MATLAB 5.0 MAT-file'.padEnd(116)}${'\0'.repeat(9)}\x01IM`, 'latin1'),
    encodeMatVariable('X', rows, 0, predictorCount),
    encodeMatVariable('y', rows, predictorCount, 1),
  ];
}

export function encodeXlsxFile(rows) {
  const schemas = 'http://schemas.openxmlformats.org';
  const main = `xmlns="${schemas}/spreadsheetml/2006/main"`;
  const relations = `${schemas}/officeDocument/2006/relationships`;
  const formatRelationship = (type, target) =>
    `<Relationships xmlns="${schemas}/package/2006/relationships">` +
    `<Relationship Id="rId1" Type="${relations}/${type}" Target="${target}"/></Relationships>`;
  const formatOverride = (name, type) =>
    `<Override PartName="${name}" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`;
  const formatCell = (value, reference) =>
    typeof value === 'string'
      ? `<c r="${reference}" t="inlineStr"><is><t>${value}</t></is></c>`
      : `<c r="${reference}"><v>${value.toFixed(5)}</v></c>`;
  const formatRow = (row, i) =>
    `<row r="${i + 1}">${row.map((value, j) => formatCell(value, String.fromCharCode(65 + j) + (i + 1))).join('')}</row>`;
  const parts = {
    '[Content_Types].xml':
      `<Types xmlns="${schemas}/package/2006/content-types">` +
      `${formatOverride('/xl/workbook.xml', 'sheet.main')}${formatOverride('/xl/worksheets/sheet1.xml', 'worksheet')}</Types>`,
    '_rels/.rels': formatRelationship('officeDocument', 'xl/workbook.xml'),
    'xl/_rels/workbook.xml.rels': formatRelationship('worksheet', 'worksheets/sheet1.xml'),
    'xl/workbook.xml':
      `<workbook ${main} xmlns:r="${relations}">` +
      '<sheets><sheet name="Data" sheetId="1" r:id="rId1"/></sheets></workbook>',
    'xl/worksheets/sheet1.xml': `<worksheet ${main}><sheetData>${rows.map(formatRow).join('')}</sheetData></worksheet>`,
  };
  return [zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])))];
}
