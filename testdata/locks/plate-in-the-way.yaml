# goal: won => unreachable
# The only way to the prize is over a plate that takes it away.
entities:
  hero: {at: [40, 0], shape: {circle: 8}, body: dynamic, tags: [Player]}
  wall: {body: static, shape: {segment: [[0, -100], [400, -100], [400, 100], [0, 100], [0, -100]], radius: 2}}
  plate: {at: [200, 0], volume: {box: [20, 200]}, scripts: [Plate]}
  prize: {at: [340, 0], interactable: {}, scripts: [Prize]}
variables: {won: false}
trees:
  Plate: {do: [{wait_for: Volume.Enter}, {despawn: prize}]}
  Prize: {do: [{wait_for: Interact}, {set: {won: true}}]}
