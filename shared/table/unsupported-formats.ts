/** Binary formats that are recognised but not read, each with the step that converts it. */
import { InputError } from '../base/notice';

const R_SIGNATURE = /^(RD[ABX]\d\n|[AX]\n\0\0\0[23])/;

/** Throws if the file `name`, whose first bytes decode to `start`, is in one of them. R compresses its files. */
export function checkUnsupportedFormat(name: string, start: string): void {
  const refuse = (description: string): never => {
    throw new InputError('binary-file', `${name} is ${description}`);
  };
  const literal = JSON.stringify(name);
  const isBinary = start.includes('\0');
  if (R_SIGNATURE.test(start) ? !start.startsWith('RD') : isBinary && /\.rds$/i.test(name))
    refuse(
      `an R object (.rds), which Slopewise does not read. In R, convert it with write.csv(readRDS(${literal}), "data.csv", row.names = FALSE).`,
    );
  if (R_SIGNATURE.test(start) || (isBinary && /\.rda(ta)?$/i.test(name)))
    refuse(
      `an R workspace (.rda), which Slopewise does not read. In R, convert its first table with write.csv(get(load(${literal})[1]), "data.csv", row.names = FALSE).`,
    );
  if (/^(Octave-1-[LB]|.HDF\r\n)/.test(start))
    refuse(
      "a binary file that Slopewise does not read. In Octave or MATLAB, save it again with save('data.mat', 'X', 'y', '-v7').",
    );
  if (/^.{8}ENCRYPTEDSAV/s.test(start)) refuse('an SPSS file with a password. In SPSS, save it without one.');
}
