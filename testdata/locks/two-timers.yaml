# goal: won => soft-lock wait 9.97s; use boat
# The tide turns once, at ten seconds, and sinks the boat if the three-second crossing is under way. That takes setting out between two deadlines.
variables: {won: false, afloat: false, sunk: false}
start: [Tide]
entities:
  hero: {at: [40, 0], shape: {circle: 8}, body: dynamic, tags: [Player]}
  shore_wall: {body: static, shape: {segment: [[0, -100], [200, -100], [200, 100], [0, 100], [0, -100]], radius: 2}}
  boat: {at: [100, -45], interactable: {prompt: Row}, scripts: [Boat]}
trees:
  Tide:
    do:
      - wait: 10s
      - set: {sunk: afloat}
  Boat:
    do:
      - wait_for: Interact
      - set: {afloat: true}
      - wait: 3s
      - set: {afloat: false, won: not sunk}
