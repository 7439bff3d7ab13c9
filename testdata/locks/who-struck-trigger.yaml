# goal: won => incomplete
# A trigger asks who the other party of the game's event was.
variables: {won: false}
events: {Struck: {}}
entities:
  hero: {at: [0, 0], shape: {circle: 8}, body: dynamic, tags: [Player]}
triggers:
  - {id: Gong, kind: gameplay_event, event: Struck, when: event.other == hero, sequence: Rings}
sequences:
  Rings: {tracks: [{events: [{at: 0s, do: {set: {won: true}}}]}]}
