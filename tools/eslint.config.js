// Paths are from the repository's root, where `npm run lint` starts it.
import css from '@eslint/css';
import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['build*/'] },
  {
    files: ['**/*.js'],
    rules: { ...js.configs.recommended.rules, eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error' },
  },
  {
    files: ['**/*.css'],
    language: 'css/css',
    plugins: { css },
    // A browser that lacks accent-color keeps its own colour.
    rules: { ...css.configs.recommended.rules, 'css/use-baseline': ['error', { allowProperties: ['accent-color'] }] },
  },
  {
    files: ['engine/report/*.js', 'tools/recorders/*.js'],
    languageOptions: { sourceType: 'script', globals: globals.browser },
  },
  { files: ['tools/browser-check/*.js'], languageOptions: { globals: globals.node } },
  {
    files: ['tools/browser-check/page/*.js'],
    languageOptions: { globals: { ...globals.browser, PIXI: 'readonly', Phaser: 'readonly' } },
  },
];
