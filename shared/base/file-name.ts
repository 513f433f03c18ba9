/** At up to 3 bytes of UTF-8 for each code unit, a name stays within the 255 bytes that file systems allow. */
const MAX_STEM_LENGTH = 80;

/** Builds a file name from the untrusted `title` that is valid on Windows, macOS and Linux, and is not a path. */
export function createFileName(title: string, extension: string): string {
  const stem = title
    .slice(0, MAX_STEM_LENGTH)
    .replace(/[\\/:*?"<>|\s\p{Cc}\p{Cs}\p{Bidi_Control}]+/gu, ' ')
    .replace(/^[ .]+| $/g, '')
    .replace(/^(?=(con|prn|aux|nul|com\d|lpt\d) *(\.|$))/i, '_');
  return `${stem || 'Untitled'}.${extension}`;
}
