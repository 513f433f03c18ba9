import type { Job } from '../base/threads';
import { scanChunkJob } from './text/scan-chunk';

export const tableJobs: Job<never, unknown>[] = [scanChunkJob];
