import type { Job } from '../base/threads';
import { evaluationPass, reweightedPass } from '../design/blocks/evaluation-pass';
import { createPassJob } from '../design/blocks/row-pass';
import { missingValuesPass } from '../design/missing-values-pass';
import { momentsPass, residualPass } from '../design/gram/moments';
import { maxRowNormPass } from '../objective/create-objective';
import { gradientJob } from '../objective/gradient-pass';
import { likelihoodPass } from '../objective/likelihood-pass';
import { classPass } from '../objective/multiclass/class-pass';
import { scorePass } from './fitted-model/score-pass';
import { marginsPass } from './separation/margins-pass';
import { triangularFactorPass } from '../equation/residuals';
import { residualSumsPass } from '../equation/row-sums';
import { dispersionPass } from '../objective/dispersion-pass';

export const modelJobs: Job<never, unknown>[] = [
  createPassJob(momentsPass),
  createPassJob(residualPass),
  createPassJob(likelihoodPass),
  createPassJob(classPass),
  gradientJob,
  createPassJob(missingValuesPass),
  createPassJob(evaluationPass),
  createPassJob(reweightedPass),
  createPassJob(maxRowNormPass),
  createPassJob(marginsPass),
  createPassJob(scorePass),
  createPassJob(dispersionPass),
  createPassJob(triangularFactorPass),
  createPassJob(residualSumsPass),
];
