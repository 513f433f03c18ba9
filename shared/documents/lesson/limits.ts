/** Maximum length in characters of the notes and of each lesson text, which are rendered synchronously. */
export const MAX_LESSON_TEXT_LENGTH = 100_000;
export const MAX_LESSON_TITLE_LENGTH = 200;
export const MAX_LESSON_STEPS = 200;
export const MAX_GOAL_CONDITIONS = 6;
export const MAX_STEP_QUESTIONS = 20;
export const MIN_CHOICES = 2;
export const MAX_CHOICES = 10;
export const MAX_POINTS = 1000;
/** Maximum length in characters of a question's prompt, of a choice and of an explanation. */
export const MAX_QUESTION_TEXT_LENGTH = 5000;
