export const MAX_STUDENT_ID_LENGTH = 100;

/**
 * The canonical form of a student's ID, which seeds their data and identifies their submissions: "AB 123" and "ab123"
 * are one student. It must never change, since that would change every student's data.
 */
export const normaliseStudentId = (studentId: string): string =>
  studentId
    .normalize('NFKC')
    .replace(/[\s\p{Cc}\p{Cf}]/gu, '')
    .toLowerCase();
