import * as z from 'zod';
import { OUTCOMES } from '../../families/classes';

const version1Schema = z.looseObject({
  version: z.literal(1),
  recipe: z.looseObject({
    spec: z.looseObject({ weights: z.string().optional(), trials: z.string().optional() }),
    classes: z.array(z.string()).optional(),
  }),
});

/**
 * Infers `responseKind`, which version 1 lacks, from the class labels. Other `content` is returned unchanged for
 * validation.
 */
export function migrateModel(content: object): object {
  const { data } = version1Schema.safeParse(content, { jitless: true });
  if (!data) return content;
  const { spec, classes } = data.recipe;
  const isProportion =
    classes?.every((label) => OUTCOMES.includes(label)) && (spec.trials ?? spec.weights) !== undefined;
  const responseKind = isProportion ? 'proportion' : classes ? 'binary' : 'continuous';
  return { ...data, recipe: { ...data.recipe, responseKind } };
}
