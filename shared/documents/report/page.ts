import { html, type TrustedHtml } from './html';
import { reportStyle } from './style';

/** A self-contained page that can run nothing and fetch nothing. `style` is trusted CSS. */
export function renderPage(title: string, body: TrustedHtml, style: string): string {
  return html`<!doctype html>
    <html lang="en-GB">
      <head>
        <meta charset="utf-8" />
        <meta
          http-equiv="Content-Security-Policy"
          content="default-src 'none'; style-src 'unsafe-inline'; font-src data:; img-src data:"
        />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${title}</title>
        <style>
          ${{ html: reportStyle + style }}
        </style>
      </head>
      <body>
        <main>${body}</main>
      </body>
    </html> `.html;
}
