import { THEME_KEY } from "./theme-script";

const PROJECT_KEY = "toolmark.project";

function remember(key: string, value: string): void {
  try {
    localStorage.setItem(key, value);
  } catch {
    // With storage turned off, the choice lasts as long as the page.
  }
}

export function setTheme(theme: string): void {
  document.documentElement.dataset.theme = theme;
  remember(THEME_KEY, theme);
}

export function rememberProject(name: string): void {
  remember(PROJECT_KEY, name);
}

export function lastProject(): string | null {
  try {
    return localStorage.getItem(PROJECT_KEY);
  } catch {
    return null;
  }
}
