# No actor is declared, so the game brings them, with their tags.
entities:
  hall: {volume: {circle: 9, tag: Player}}
sequences:
  Intro: {length: 1s}
triggers:
  - {id: A, kind: area_enter, volume: hall, sequence: Intro}
