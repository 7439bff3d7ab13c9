# goal: won => incomplete
# Only the game knows who the other party of its event is.
variables: {won: false}
events: {Struck: {}}
start: [Gong]
entities:
  hero: {at: [0, 0], shape: {circle: 8}, body: dynamic, tags: [Player]}
trees:
  Gong: {do: [{wait_for: {event: Struck, when: event.other == hero}}, {set: {won: true}}]}
