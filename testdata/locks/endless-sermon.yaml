# goal: won => soft-lock use priest
# The priest changes nothing that the goal reads, but never gives control back.
entities:
  hero: {at: [40, 0], shape: {circle: 8}, body: dynamic, tags: [Player]}
  wall: {body: static, shape: {segment: [[0, -100], [400, -100], [400, 100], [0, 100], [0, -100]], radius: 2}}
  priest: {at: [100, -50], interactable: {}, scripts: [Priest]}
  prize: {at: [100, 50], interactable: {}, scripts: [Prize]}
variables: {won: false}
trees:
  Priest: {do: [{wait_for: Interact}, {while: true, do: {say: And furthermore.}}]}
  Prize: {do: [{wait_for: Interact}, {set: {won: true}}]}
