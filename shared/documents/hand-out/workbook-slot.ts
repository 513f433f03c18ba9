/**
 * The web edition's page ends with a slot: an inert script element. In a page for students it contains a workbook as
 * independently encoded lines of base64, which the page opens on load; otherwise it is empty. Its `data-key`
 * attribute is the secret with which this copy of the page encrypts unsaved work.
 */
import { fromBase64, toBase64 } from '@exodus/bytes/base64.js';
import { utf8toString } from '@exodus/bytes/utf8.js';

type Bytes = Uint8Array<ArrayBuffer>;

export const WORKBOOK_SLOT_ID = 'embedded-workbook';

const slotStart = `<script id="${WORKBOOK_SLOT_ID}"`;

const KEY_BYTES = 32;

export const createPageKey = (): string => toBase64(crypto.getRandomValues(new Uint8Array(KEY_BYTES)));

/** The start tag of the slot, up to its key. */
export const formatSlotStart = (key: string): string => `${slotStart} type="text/plain" data-key="${key}"`;

/**
 * The key of a page whose slot is empty. The key of a page with a workbook must not be reused, so it gives
 * undefined.
 */
export const findPageKey = (html: string): string | undefined =>
  / data-key="([\w+/=]+)"><\/script>/.exec(html.slice(html.lastIndexOf(slotStart)))?.[1];

/** Yields the chunks of a copy of `page` whose slot contains `workbook`, replacing any previous content. */
export async function* embedWorkbook(
  page: Uint8Array,
  name: string,
  workbook: Iterable<Uint8Array> | AsyncIterable<Uint8Array>,
): AsyncGenerator<Uint8Array> {
  const html = utf8toString(page as Bytes);
  // The last occurrence, because the page's own code also contains this string.
  const start = html.lastIndexOf(slotStart);
  if (start < 0) throw new Error('page has no script element with id "embedded-workbook"');

  const encoder = new TextEncoder();
  yield encoder.encode(html.slice(0, start));
  yield encoder.encode(`${formatSlotStart(createPageKey())} data-name="${encodeURIComponent(name)}">`);
  for await (const chunk of workbook) yield encoder.encode(`${toBase64(chunk as Bytes)}\n`);
  yield encoder.encode(html.slice(html.indexOf('</', start)));
}

/** Decodes the text content of the slot into the workbook's chunks. */
export const decodeEmbeddedWorkbook = (slotText: string): Bytes[] =>
  slotText
    .split(/\s+/)
    .filter(Boolean)
    .map((line) => fromBase64(line));
