import { readFileSync } from 'node:fs';
import { resolveReferencePath } from './reference-data';

export const nistNonlinearNames =
  `Bennett5 BoxBOD Chwirut1 Chwirut2 DanWood ENSO Eckerle4 Gauss1 Gauss2 Gauss3 Hahn1 Kirby2
  Lanczos1 Lanczos2 Lanczos3 MGH09 MGH10 MGH17 Misra1a Misra1b Misra1c Misra1d Nelson Rat42 Rat43 Roszman1 Thurber`.split(
    /\s+/,
  );

/** A problem's equation, starts and certified values, from the head of its file. */
export function readNistProblem(name) {
  const path = resolveReferencePath(`nist-nonlinear/${name}.dat`);
  const text = readFileSync(path, 'utf8');
  const parameters = Array.from(
    text.matchAll(/^ +(b\d) += +(\S+) +(\S+) +(\S+) +(\S+)/gm),
    ([, name, ...cells]) => {
      const [first, second, estimate, error] = cells.map(Number);
      return { name, starts: [first, second], estimate, error };
    },
  );
  return {
    path,
    equation: /^ +((?:log\[y\]|y) += [^]*?)\+ +e\s*$/m.exec(text)[1].replace(/\s+/g, ' '),
    parameters,
    squares: Number(/Residual Sum of Squares: +(\S+)/.exec(text)[1]),
  };
}
