# goal: won => soft-lock enter pit
# The event that the trap waits for is named by a variable, and is a built-in one.
variables: {won: false, cue: Volume.Enter}
start: [Trap]
entities:
  hero: {at: [0, 0], shape: {circle: 8}, body: dynamic, tags: [Player]}
  pit: {at: [0, 90], volume: {circle: 10}}
  door: {at: [200, 0], interactable: {}, scripts: [Door]}
trees:
  Trap: {do: [{wait_for: {event: "${cue}", at: pit}}, {disable: door}]}
  Door: {do: [{wait_for: Interact}, {set: {won: true}}]}
