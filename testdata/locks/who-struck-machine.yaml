# goal: won => incomplete
# A transition's actions ask who the other party of the game's event was.
variables: {won: false}
events: {Struck: {}}
start: [Gong]
entities:
  hero: {at: [0, 0], shape: {circle: 8}, body: dynamic, tags: [Player]}
machines:
  Gong:
    states:
      Still:
        on:
          Struck: {to: Rung, do: {set: {won: event.other == hero}}}
      Rung: {}
