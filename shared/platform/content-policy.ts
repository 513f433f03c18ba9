interface Sources {
  scripts: string;
  /** Styles, fonts and images that are files of their own. */
  assets?: string;
  workers?: string;
}

/**
 * The content security policy of the page, in either edition, and of a report being printed.
 * Typeset maths and reports carry inline styles, which can fetch nothing under the other rules.
 */
export const formatContentPolicy = ({ scripts, assets = '', workers = "'none'" }: Sources): string =>
  [
    "default-src 'none'",
    `script-src ${scripts}`,
    `worker-src ${workers}`,
    `style-src 'unsafe-inline' ${assets}`,
    `font-src data: ${assets}`,
    `img-src data: blob: ${assets}`,
    "base-uri 'none'",
    "form-action 'none'",
  ]
    .map((rule) => rule.trim())
    .join('; ');
