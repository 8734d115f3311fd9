import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["build", "src/engine/generated.ts"] },
  js.configs.recommended,
  {
    files: ["src/**"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      // Users' text must stay text.
      "no-restricted-syntax": ["error", "[name=/^(innerHTML|insertAdjacentHTML|dangerouslySetInnerHTML)$/]"],
    },
  },
  // These mix Node's globals with those of the page that they drive.
  { files: ["scripts/**", "tests/**"], rules: { "no-undef": "off" } },
);
