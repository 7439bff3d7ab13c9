# goal: won => incomplete
# A later step asks who the other party of the game's event was.
variables: {won: false}
events: {Struck: {}}
start: [Gong]
entities:
  hero: {at: [0, 0], shape: {circle: 8}, body: dynamic, tags: [Player]}
trees:
  Gong: {do: [{wait_for: Struck}, {if: event.other == hero, then: {set: {won: true}}}]}
