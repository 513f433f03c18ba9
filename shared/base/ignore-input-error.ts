import { InputError } from './notice';

/** Resolves to null where `result` rejects with an `InputError`. Other errors propagate. */
export const ignoreInputError = <Result>(result: Promise<Result>): Promise<Result | null> =>
  result.catch((error) => (error instanceof InputError ? null : Promise.reject(error)));
