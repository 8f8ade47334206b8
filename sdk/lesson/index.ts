// Lessons: plain files that drive the page, and whose claims can be checked.

export { checkLesson, failedChecks, linesWith, solveTask } from './check.ts';
export {
  draftLesson,
  parseLesson,
  type Lesson,
  type LessonExample,
  type LessonPage,
} from './parse.ts';
