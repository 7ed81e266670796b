"""The colours that workbooks and slides share, as RGB hex."""

INK = "1B2733"
NAVY = "14324F"
BLUE = "1D5C96"
RULE = "D5DBE1"
WASH = "EEF3F8"
AMBER = "8F5400"
CREAM = "FFF8E5"
