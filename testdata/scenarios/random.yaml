# random picks among the steps whose when holds, in proportion to their weights.
variables: {monday: false, common: 0, rare: 0, never: 0, luck: 3, failures: 0}
trees:
  Bark:
    do:
      random:
        - when: monday
          set: {never: never + 1}
        - set: {common: common + 1}
        - when: monday
          set: {never: never + 1}
  Loot:
    do:
      repeat: 1000
      do:
        random:
          - {weight: luck, set: {common: common + 1}}
          - {weight: 0, set: {never: never + 1}}
          - {set: {rare: rare + 1}}
          - {weight: 50, when: monday, set: {never: never + 1}}
  Nothing:
    do:
      selector:
        - random: [{when: monday, log: a}, {weight: 0, log: b}]
        - set: {failures: failures + 1}
  Coin:
    do:
      repeat: 200
      do:
        random:
          - {when: random() < 0.5, set: {rare: rare + 1}}
          - {weight: 0.000001, set: {common: common + 1}}
  Slow:
    do:
      random:
        - {when: not monday, sequence: [{wait: 3s}, {log: late}]}
        - {when: monday, log: early}
scenarios:
  a step whose when is false is never picked:
    - repeat: 30
      do: [{launch: Bark}, {tick: 1}]
    - expect: common == 30 and never == 0
  steps are picked in proportion to their weights:
    - launch: Loot
    - tick: 2
    - expect: common + rare == 1000 and never == 0 and common in 700..800
  it fails if no step has a chance:
    - launch: Nothing
    - tick: 1
    - expect: failures == 1
  a when is asked only once:
    - launch: Coin
    - tick: 1
    - expect: common + rare == 200 and rare in 70..130
  the picked step may wait:
    - launch: Slow
    - set: {monday: true}
    - tick: 4s
    - expect_log: [late]
