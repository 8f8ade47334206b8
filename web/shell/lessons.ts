// The lesson panel, and the lessons that it offers.

import type { ComponentType } from 'preact';

interface LessonModule {
  default: ComponentType;
  lessons?: { title: string; open(): void }[];
}

const [found] = Object.values(
  import.meta.glob<LessonModule>('../lesson/index.tsx', { eager: true }),
);

export const Lesson = found?.default;
export const lessons = found?.lessons ?? [];
