# A base for a map, as `learn` writes one. The description states the unit area. The weights are illustrative.
format: 1
evidence:
  rock: {values: [1, 2]}
hypotheses:
  ore:
    description: A case is 0.5 km² of a map, so a belief is for that much ground.
    prior: 20%
rules:
- if: rock
  then: ore
  lr: {1: 0.25, 2: 4}
