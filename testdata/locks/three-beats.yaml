# goal: won => ok
# The drum must sound in the middle one of three beats, which neither the earliest start nor the latest gives.
entities:
  hero: {at: [40, 0], shape: {circle: 8}, body: dynamic, tags: [Player]}
  wall: {body: static, shape: {segment: [[0, -100], [400, -100], [400, 100], [0, 100], [0, -100]], radius: 2}}
  rope: {at: [100, -50], interactable: {}, scripts: [Rope]}
  drum: {at: [100, 50], interactable: {}, scripts: [Drum]}
variables: {won: false, middle: false}
trees:
  Drum: {do: {while: true, do: [{wait_for: Interact}, {wait: 1s}, {set: {won: won or middle}}]}}
  Rope: {do: {while: true, do: [{wait_for: Interact}, {wait: 0.3s}, {set: {middle: true}}, {wait: 0.3s}, {set: {middle: false}}]}}
