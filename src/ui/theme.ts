export const THEME_KEY = "webmcp-spec-browser:theme";

export function switchTheme(): "light" | "dark" {
  const { dataset } = document.documentElement;
  const systemTheme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const currentTheme = dataset.theme === "auto" ? systemTheme : dataset.theme;
  const nextTheme = currentTheme === "dark" ? "light" : "dark";
  // Selecting the system theme restores automatic mode.
  dataset.theme = nextTheme === systemTheme ? "auto" : nextTheme;
  try {
    localStorage.setItem(THEME_KEY, dataset.theme);
  } catch {
    // If storage is blocked, the theme applies to this page only.
  }
  return nextTheme;
}
