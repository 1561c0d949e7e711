format:
  line_width: 120
lint:
  # Comments are written where they say something (C0111); variables are in lower case (C0103); arguments are
  # indented by two spaces (C0307); the linter is older than file(CONFIGURE) (E1126).
  disabled_codes: [C0103, C0111, C0307, E1126]
