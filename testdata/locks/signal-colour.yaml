# goal: won => incomplete
# Repainting the signal is a lock, unless the game sends GoBlue too.
variables: {won: false, colour: Blue}
events: {GoRed: {}, GoBlue: {}}
start: [Train]
entities:
  hero: {at: [0, 0], shape: {circle: 8}, body: dynamic, tags: [Player]}
  paint: {at: [100, 0], interactable: {}, scripts: [Paint]}
  signal: {at: [200, 0], interactable: {}, scripts: [Signal]}
trees:
  Paint: {do: [{wait_for: Interact}, {set: {colour: Red}}]}
  Signal: {do: {while: true, do: [{wait_for: Interact}, {emit: "Go${colour}"}]}}
  Train: {do: [{wait_for: GoBlue}, {set: {won: true}}]}
