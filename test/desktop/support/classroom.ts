export const locateLessonPanel = (page) => page.getByRole('complementary', { name: 'Lesson and notes' });

export const locateTextbox = (page, name) => page.getByRole('textbox', { name, exact: true });

export const clickButton = (scope, name) => scope.getByRole('button', { name, exact: true }).click();
