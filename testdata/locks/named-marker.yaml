# goal: won => incomplete
# The awaited event is named by a variable, and is a marker of the game's own animations.
variables: {won: false, cue: Animation.Marker}
start: [Dance]
entities:
  hero: {at: [0, 0], shape: {circle: 8}, body: dynamic, tags: [Player]}
trees:
  Dance: {do: [{wait_for: {event: "${cue}", at: hero}}, {set: {won: true}}]}
