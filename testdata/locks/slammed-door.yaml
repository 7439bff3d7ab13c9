# goal: won => soft-lock use handle at [208, 0]
# The door shuts after a line, on a player who may have used it from the wrong side.
entities:
  hero: {at: [40, 0], shape: {circle: 8}, body: dynamic, tags: [Player]}
  wall: {body: static, shape: {segment: [[0, -100], [400, -100], [400, 100], [0, 100], [0, -100]], radius: 2}}
  door: {at: [200, 0], shape: {box: [10, 200]}, body: static, enabled: false}
  handle: {at: [200, 0], interactable: {}, scripts: [Handle]}
  prize: {at: [100, 50], interactable: {}, scripts: [Prize]}
variables: {won: false}
trees:
  Handle: {do: [{wait_for: Interact}, {say: It swings.}, {enable: door}]}
  Prize: {do: [{wait_for: Interact}, {set: {won: true}}]}
