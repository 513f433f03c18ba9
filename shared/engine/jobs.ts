import { planePass } from '../analysis/landscape/plane-pass';
import type { Job } from '../base/threads';
import { createPassJob } from '../design/blocks/row-pass';
import { printRows } from '../documents/predictions/row-printer';
import { modelJobs } from '../estimators/jobs';
import { tableJobs } from '../table/jobs';

/** Every job that a worker thread can be given. */
export const jobs: Job<never, unknown>[] = [...tableJobs, ...modelJobs, createPassJob(planePass), printRows];
