# goal: won => ok
# A counter node can count for ever, and the rope resets it.
variables: {won: false}
start: [Bell]
entities:
  hero: {at: [0, 0], shape: {circle: 8}, body: dynamic, tags: [Player]}
  bell: {at: [100, 0], interactable: {}}
  rope: {at: [200, 0], interactable: {}}
graphs:
  Bell:
    nodes:
      rung: {on: Interact, at: bell}
      pulled: {on: Interact, at: rope}
      rings: {counter: 0}
      third: {branch: rings.value == 3}
      win: {set: {won: true}}
    wires: [rung -> rings, pulled -> rings.reset, rings -> third, third.true -> win]
