import { buffer } from 'node:stream/consumers';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { decodeEmbeddedWorkbook, embedWorkbook } from '#shared/documents/hand-out/workbook-slot';

const code = '<script type="module">find(`<script id="embedded-workbook"`) // θ</script>';
const emptyPage = Buffer.from(`${code}<script id="embedded-workbook" type="text/plain"></script></body>`);
const filledSlotPattern =
  /^<script id="embedded-workbook" type="text\/plain" data-key="[\w+/]{43}=" data-name="([^"<>&]*)">([^<]*)<\/script><\/body>$/;

it('embeds any name and bytes as inert text, replacing the previous content of the slot', async () => {
  const filledPage = await buffer(embedWorkbook(emptyPage, 'earlier', [Buffer.from('earlier data')]));
  const names = fc.oneof(fc.string({ unit: 'grapheme' }), fc.constant('"></script><b>$&'));
  await fc.assert(
    fc.asyncProperty(names, fc.array(fc.uint8Array()), async (name, chunks) => {
      const html = String(await buffer(embedWorkbook(filledPage, name, chunks)));
      expect(html.slice(0, code.length)).toBe(code);
      const [, encodedName, text] = filledSlotPattern.exec(html.slice(code.length));
      expect(decodeURIComponent(encodedName)).toBe(name);
      expect(Buffer.concat(decodeEmbeddedWorkbook(text))).toEqual(Buffer.concat(chunks));
    }),
  );
});

it('gives each page a distinct key', async () => {
  const first = await buffer(embedWorkbook(emptyPage, 'a', []));
  const second = await buffer(embedWorkbook(first, 'a', []));
  const [firstKey, secondKey] = [first, second].map((page) => /data-key="(.+?)"/.exec(String(page))[1]);
  expect(secondKey).not.toBe(firstKey);
});
