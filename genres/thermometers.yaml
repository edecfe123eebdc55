title: Thermometers
solution: shading
rules:
  - a number outside counts the shaded cells in its row or column
  - thermometers cover the grid; each thermometer is shaded from its bulb without a gap:
      Each thermometer is shaded from its bulb without a gap, in full, in part or not at all.
example:
  outside:
    top: 5 1 4 1 1
    left: 2 2 2 1 5
  thermometers:
    - R1C1 R1C2 R2C2
    - R1C3 R1C4 R1C5 R2C5 R2C4
    - R2C1 R3C1 R4C1 R5C1 R5C2 R5C3
    - R2C3 R3C3 R3C2 R4C2
    - R3C4 R4C4 R4C3
    - R5C4 R5C5 R4C5 R3C5
