// Every JavaScript file is checked, but for those that tsconfig.json excludes. One list serves both checks.

import { readFileSync } from "node:fs";
import js from "@eslint/js";
import globals from "globals";

const { exclude } = JSON.parse(readFileSync(new URL("tsconfig.json", import.meta.url), "utf8"));

export default [
  { ignores: [...exclude, ".*/", "dist/"] },
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: { eqeqeq: "error", "no-eval": "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" },
  },
];
