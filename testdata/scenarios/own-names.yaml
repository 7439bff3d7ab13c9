# A game's own action or function goes before a built-in name.
actions:
  weight: {fields: {kilos: int}, waits: true}
functions:
  find: {params: [text], returns: int, value: 1}
  count: {params: [text], returns: int, value: 2}
  any: {params: [text], returns: bool, value: true}
trees:
  Load:
    do:
      - random: [{weight: 2, log: picked}]
      - weight: {kilos: 3}
      - log: weighed
scenarios:
  functions:
    - expect: find('key') == 1 and count('key') == 2 and any('key')
  an action called weight:
    - launch: Load
    - expect_log: [picked]
    - complete: weight
    - tick: 1
    - expect_log: [weighed]
