import { shallowRef } from 'vue';
import type { LanguageName } from '#shared/documents/scripts/languages/names';

/** The language of Show the code. */
export const scriptLanguage = shallowRef<LanguageName>('octave');
