# goal: won => fault use hammer; use maid
# The maid, on whom the goal does not depend, dusts a vase that may be gone.
entities:
  hero: {at: [40, 0], shape: {circle: 8}, body: dynamic, tags: [Player]}
  wall: {body: static, shape: {segment: [[0, -100], [400, -100], [400, 100], [0, 100], [0, -100]], radius: 2}}
  vase: {at: [300, 0], variables: {dusty: true}}
  hammer: {at: [100, -50], interactable: {}, scripts: [Hammer]}
  maid: {at: [200, -50], interactable: {}, scripts: [Maid]}
  prize: {at: [100, 50], interactable: {}, scripts: [Prize]}
variables: {won: false}
trees:
  Hammer: {do: [{wait_for: Interact}, {despawn: vase}]}
  Maid: {do: [{wait_for: Interact}, {set: {vase.dusty: false}}]}
  Prize: {do: [{wait_for: Interact}, {set: {won: true}}]}
