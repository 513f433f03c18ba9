import type { ModelSpec } from '../model/model-spec';
import type { RunSettings } from '../solvers/run-settings';
import type { DataSpec } from '../table/data-spec';

export interface DataRequest {
  data: DataSpec;
}

export interface ModelRequest extends DataRequest {
  model: ModelSpec;
}

export interface RunRequest extends ModelRequest {
  run: RunSettings;
  /** A run that takes longer is answered with its first steps, as `unfinished`. */
  maxMilliseconds?: number;
}
