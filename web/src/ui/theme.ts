// The CSS theme colours, for drawing on a canvas.

import { signal } from "@preact/signals";
import type { Theme } from "../sheet/paint";

function currentTheme(): Theme {
  const styles = getComputedStyle(document.documentElement);
  const names: (keyof Theme)[] = ["paper", "panel", "line", "text", "faint", "accent", "danger", "player"];
  return Object.fromEntries(names.map((name) => [name, styles.getPropertyValue(`--${name}`)])) as Theme;
}

export const theme = signal(currentTheme());

matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => (theme.value = currentTheme()));
