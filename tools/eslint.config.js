import js from '@eslint/js';
import globals from 'globals';

export default [
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error' } },
  { files: ['recorders/*.js'], languageOptions: { sourceType: 'script', globals: globals.browser } },
  { files: ['browser-check/*.js'], languageOptions: { globals: globals.node } },
  {
    files: ['browser-check/page/*.js'],
    languageOptions: { globals: { ...globals.browser, PIXI: 'readonly', Phaser: 'readonly' } },
  },
];
