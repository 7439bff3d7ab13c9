# goal: won => incomplete
# A graph reads the other party of the game's event from its node.
variables: {won: false}
events: {Struck: {}}
start: [Gong]
entities:
  hero: {at: [0, 0], shape: {circle: 8}, body: dynamic, tags: [Player]}
graphs:
  Gong:
    nodes:
      struck: {on: Struck}
      win: {set: {won: struck.other == hero}}
    wires: [struck -> win]
