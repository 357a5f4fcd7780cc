import { orElse } from "@/components/api/storage";
import { THEME_KEY } from "./theme-script";

const PROJECT_KEY = "toolmark.project";

export function remember(key: string, value: string): void {
  orElse(() => localStorage.setItem(key, value), undefined);
}

export function recall(key: string): string | null {
  return orElse(() => localStorage.getItem(key), null);
}

export function setTheme(theme: string): void {
  document.documentElement.dataset.theme = theme;
  remember(THEME_KEY, theme);
}

export function rememberProject(name: string): void {
  remember(PROJECT_KEY, name);
}

export function lastProject(): string | null {
  return recall(PROJECT_KEY);
}
