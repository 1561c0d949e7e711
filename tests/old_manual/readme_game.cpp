#include "../released-0.1/readme_game.inc"
