trees:
  Patrol:
    inputs: {pace: float}
    do:
      - wait: pace
