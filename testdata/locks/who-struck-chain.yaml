# goal: won => incomplete
# A graph reads the other party of the game's event further down the chain.
variables: {won: false}
events: {Struck: {}}
start: [Gong]
entities:
  hero: {at: [0, 0], shape: {circle: 8}, body: dynamic, tags: [Player]}
graphs:
  Gong:
    nodes:
      struck: {on: Struck}
      byHero: {branch: event.other == hero}
      win: {set: {won: true}}
    wires: [struck -> byHero, byHero.true -> win]
