/** Just enough of XML for the flat, machine-written parts of a workbook. */

const ENTITIES: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };

/** Undoes XML's escapes, and the _x000D_ that spreadsheets add to them. */
export function unescapeXml(text: string): string {
  return text.replace(/&(?:#x([\da-f]+)|#(\d+)|(\w+));|_x([\da-f]{4})_/gi, (all, hex, decimal, name, unit) =>
    name
      ? (ENTITIES[name] ?? all)
      : String.fromCodePoint(decimal ? Number(decimal) : parseInt(hex ?? unit, 16)),
  );
}

/** Each element of this name, under any prefix. They must not nest. */
export function* iterateElements(
  xml: string,
  name: string,
): Generator<{ attributes: string; content: string }> {
  const opening = new RegExp(`<((?:\\w+:)?${name})(?=[\\s/>])((?:[^<>"]|"[^<"]*")*)>`, 'g');
  for (let match = opening.exec(xml); match; match = opening.exec(xml)) {
    const [, tag, attributes] = match;
    const end = attributes.endsWith('/') ? opening.lastIndex : xml.indexOf(`</${tag}>`, opening.lastIndex);
    if (end < 0) throw new RangeError(`<${tag}> does not close`);
    yield { attributes, content: xml.slice(opening.lastIndex, end) };
    opening.lastIndex = end;
  }
}

export function getXmlAttribute(attributes: string, name: string): string | undefined {
  const value = new RegExp(`[\\s:]${name}\\s*=\\s*(["'])(.*?)\\1`).exec(attributes)?.[2];
  return value && unescapeXml(value);
}

/** A shared or inline string: its runs joined, without their phonetic guides. */
export function extractString(content: string): string {
  const rawText = /^<t>([^<]*)<\/t>$/.exec(content)?.[1];
  if (rawText !== undefined) return unescapeXml(rawText);
  const runs = iterateElements(content.replace(/<(\w+:)?rPh\b[^]*/, ''), 't');
  return unescapeXml(Array.from(runs, (run) => run.content).join(''));
}
