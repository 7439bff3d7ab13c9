# A former name changes nothing for a game that never had it, wherever it stands.
variables:
  coins: {value: 0, was: gold}
prefabs:
  Mouse: {was: Rat}
entities:
  gate: {was: [door, hatch], variables: {ajar: {value: false, was: open}}}
levels:
  grotto: {was: cave}
start: [grotto, Sentry, Wires]
machines:
  Sentry:
    was: Guard
    states:
      Resting: {was: Idle, enter: [{emit: Go}, {spawn: Mouse}]}
graphs:
  Wires:
    nodes:
      go: {on: Go, was: begin}
      pay: {set: {coins: coins + 1}, was: reward}
      tell: {log: "${coins}", was: [say_so, report]}
    wires: [go -> pay, pay -> tell]
scenarios:
  it plays as without them:
    - tick: 2
    - save_and_restore: true
    - expect_log: ["1"]
