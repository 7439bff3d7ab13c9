variables: {gold: 0}
events: {Coin: {}}
trees:
  Shop:
    do:
      while: true
      do:
        - wait_for: Coin
          when: gold > 0 # warn gate-ends-loop: inside wait_for
        - wait_for: {event: Coin, when: gold > 0}
        - if: gold > 1
          then: {log: rich, when: gold > 9} # warn gate-ends-loop: use if
        - selector: [{log: rich, when: gold > 9}, {log: poor}]
        - succeed: {log: rich, when: gold > 9}
        - {log: off, when: gold > 9, enabled: false}
        - while: true
          do: [{wait: 1s}, {log: inner, when: gold > 0}] # warn gate-ends-loop
  Bounded: {do: {while: gold < 9, do: [{wait: 1s}, {log: a, when: gold > 0}]}}
  LeftOnPurpose:
    do:
      selector:
        - [{log: begin}, {while: true, do: [{wait: 1s}, {log: a, when: gold > 0}]}]
        - log: left
  Weather:
    - while: true
      do: {random: [{wait: 1s, when: gold > 0}, {wait: 2s}]}
machines:
  Guard:
    start: Patrol
    states:
      Patrol:
        run: {while: true, do: {wait: 1s, when: gold > 0}} # warn gate-ends-loop
start: [Shop, Bounded, LeftOnPurpose, Guard, Weather]
scenarios: {as the game does: [{set: {gold: 1}}]}
