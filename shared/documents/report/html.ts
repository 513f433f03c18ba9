import { escapeXml } from '../../base/escape-xml';

/** Trusted HTML. Any other string is untrusted text, which the `html` template tag escapes. */
export interface TrustedHtml {
  html: string;
}

type TemplateValue = TrustedHtml | string | number | false | null | undefined | TemplateValue[];

function renderValue(value: TemplateValue): string {
  if (Array.isArray(value)) return value.map(renderValue).join('');
  if (value === false || value === null || value === undefined) return '';
  return typeof value === 'object' ? value.html : escapeXml(String(value));
}

/** A template tag that escapes every interpolated value except `TrustedHtml`. */
export const html = (literals: TemplateStringsArray, ...values: TemplateValue[]): TrustedHtml => ({
  html: literals.reduce((output, literal, i) => output + renderValue(values[i - 1]) + literal),
});
