/** The words that name a summary of other rows, in the common languages. */

const SUM =
  '(?:sub-?|sous-)?tota(?:ls?|les?|al|lt|ux|is)|(?:zwischen|gesamt|del)?summ?[ae]?|somm?[ae]?|gesamt|insgesamt|razem|celkem|yhteensä|i alt|összesen|toplam|jumlah|σύνολο|итого|всего|сумма|разом|المجموع|[合总總小]计|[合總総小]計|합계|소계|[σ∑]';
const MEAN =
  'means?|averages?|avg\\.?|mittel(?:wert)?|durchschnitt|moyenne|m[eé]dia|promedio|gemiddelde|medel(?:värde)?|gennemsnit|gjennomsnitt|keskiarvo|średnia|průměr|átlag|ortalama|среднее|平均[值値]?|평균|ø';

let summaryPattern: RegExp | undefined;

/** Whether a cell begins or ends with a word for a total or a mean, as "North Total" does. */
export function isSummaryLabel(text: string): boolean {
  summaryPattern ??= new RegExp(`^(?:${SUM}|${MEAN})(?:$|[ :(])| (?:${SUM}|${MEAN}):?$`, 'i');
  return text.length <= 40 && summaryPattern.test(text);
}

export const isTotalLabel = (text: string): boolean => new RegExp(`^(?:${SUM}):?$`, 'i').test(text);

const STATISTIC_PATTERNS = {
  median: /^(m[eé]dian[ae]?|медиана)$/i,
  minimum: /^m[ií]n(imum|imo|\.)?$/i,
  maximum: /^m[aá](x|x\.|ximum|ximo|ssimo)$/i,
  range: /^(range|spannweite|étendue)$/i,
  count: /^(count|n|anzahl|nombre)$/i,
  variance: /^var(iance|ianza?)?$/i,
  'standard deviation':
    /^(s\.?d\.?|st(d|andard)?\.? ?(dev(iation)?|abw(eichung)?)?\.?|[eé]cart.type|desviaci.n.*)$/i,
  'standard error': /^(s\.?e\.?m?|st(d|andard)?\.? ?err(or)?\.?)$/i,
};

export type NamedStatistic = keyof typeof STATISTIC_PATTERNS;

/** These words are also names and levels, such as Max, N and SD. */
export const findStatistic = (label: string): NamedStatistic | undefined =>
  (Object.keys(STATISTIC_PATTERNS) as NamedStatistic[]).find((name) =>
    STATISTIC_PATTERNS[name].test(label.replace(/:$/, '')),
  );
