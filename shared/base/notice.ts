/** One thing the user can do about a notice. The window shows a button; the command line shows `option`. */
export interface Fix<Change = unknown> {
  label: string;
  change: Change;
  /** The same fix as command-line options, such as `--decimal comma`. */
  option?: string;
}

/** Says what happened and why, in plain words. */
export interface Notice<Change = unknown> {
  code: string;
  severity: 'info' | 'warning' | 'error';
  message: string;
  /** The name of the column that it describes, where logic needs it. */
  column?: string;
  /** The offsets in an expression's text that it describes. */
  span?: { start: number; end: number };
  fixes?: Fix<Change>[];
}

/** Thrown for input that cannot be used. Any other exception is an internal error. */
export class InputError<Change = unknown> extends Error {
  readonly notice: Notice<Change>;

  constructor(code: string, message: string, fixes?: Fix<Change>[]) {
    super(message);
    this.notice = { code, severity: 'error', message, fixes };
  }
}
