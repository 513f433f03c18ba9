import { spawnSync } from 'node:child_process';

const OUTPUT_DELIMITER = '--- next script ---';

const canRun = (command, ...args) => spawnSync(command, args).status === 0;

/** By language, a command that runs several scripts in separate scopes, so that the interpreter starts once. */
const commandFactories = {
  octave: () => {
    const code = `for k = 1:numel(files), disp('${OUTPUT_DELIMITER}'); try, alone(files{k}); catch failure, disp(failure.message); end; end`;
    const scopeFunction = 'function alone(script), source(script); end';
    return (
      canRun('octave-cli', '--version') &&
      ((paths) => [
        'octave-cli',
        '--norc',
        '--quiet',
        '--eval',
        `1; ${scopeFunction}; files = {'${paths.join("', '")}'}; ${code}`,
      ])
    );
  },
  python: () => {
    const candidates = [process.env.SLOPEWISE_TEST_PYTHON, 'python3', '/usr/bin/python3'];
    const python = candidates.find((name) => name && canRun(name, '-c', 'import numpy, pandas, statsmodels'));
    const code = `import runpy, sys
for path in sys.argv[1:]:
    print("${OUTPUT_DELIMITER}")
    try: runpy.run_path(path)
    except Exception as failure: print(repr(failure))`;
    return python && ((paths) => [python, '-c', code, ...paths]);
  },
  r: () => {
    const code = `for (path in commandArgs(TRUE)) { cat("${OUTPUT_DELIMITER}", fill = TRUE); tryCatch(source(path, local = new.env()), error = print) }`;
    return canRun('Rscript', '--version') && ((paths) => ['Rscript', '-e', code, ...paths]);
  },
};

/** Returns a function from script paths to their outputs, or null if `language` is not installed. */
export function findInterpreter(language) {
  const createCommand = commandFactories[language]();
  if (!createCommand) return null;
  return (paths) => {
    const [command, ...args] = createCommand(paths);
    const { stdout } = spawnSync(command, args, {
      encoding: 'utf8',
      env: { ...process.env, MPLBACKEND: 'agg' },
    });
    return stdout.split(`${OUTPUT_DELIMITER}\n`).slice(1);
  };
}
