import { InputError } from '#shared/base/notice';

const causes: Record<string, string> = {
  EACCES: 'you do not have permission',
  EPERM: 'you do not have permission, or another program has it open',
  EBUSY: 'another program has it open',
  EISDIR: 'it is a folder',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'your share of the disk is full',
  EFBIG: 'it is too large for this disk',
  ENAMETOOLONG: 'its name is too long',
  ENOTDIR: 'its folder does not exist',
  EIO: 'the disk did not answer',
};

const notFoundCauses = { read: 'there is no such file', write: 'its folder does not exist' };

/** Converts a failed system call on `path` to an `InputError`. Any other `error` is returned unchanged. */
export function translateDiskError(error: unknown, action: 'read' | 'write', path: string): unknown {
  const { code, syscall, message } = error as NodeJS.ErrnoException;
  if (!code || !syscall) return error;
  const cause = code === 'ENOENT' ? notFoundCauses[action] : (causes[code] ?? message);
  return new InputError(`cannot-${action}`, `Cannot ${action} ${path}: ${cause}.`);
}
