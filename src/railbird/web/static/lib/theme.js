// Light or dark: the system's choice, until the user makes their own.

import { useEffect, useState } from "../vendor/preact-hooks.js";

const system = matchMedia("(prefers-color-scheme: dark)");
const current = () => localStorage.getItem("theme") ?? (system.matches ? "dark" : "light");
const apply = () => {
  document.documentElement.dataset.theme = current();
  dispatchEvent(new Event("themechange"));
};
system.addEventListener("change", apply);
apply();

export function useTheme() {
  const [theme, setTheme] = useState(current);
  useEffect(() => {
    const follow = () => setTheme(current());
    addEventListener("themechange", follow);
    return () => removeEventListener("themechange", follow);
  }, []);
  function switchTheme() {
    localStorage.setItem("theme", theme === "dark" ? "light" : "dark");
    apply();
  }
  return [theme, switchTheme];
}

/** What a colour variable such as "--green" is now, for a canvas. */
export const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(name).trim();
