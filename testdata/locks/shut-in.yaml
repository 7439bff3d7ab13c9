# goal: won => soft-lock use lever; wait 4.98s at [302, 0]
# The lever holds the gate open for five seconds. A player who is in the empty back room when it shuts is trapped.
variables: {won: false}
entities:
  hero: {at: [40, 0], shape: {circle: 8}, body: dynamic, tags: [Player]}
  hall_wall: {body: static, shape: {segment: [[0, -100], [400, -100], [400, 100], [0, 100], [0, -100]], radius: 2}}
  hall_north1: {body: static, shape: {segment: [[200, -100], [200, -30]], radius: 2}}
  hall_south1: {body: static, shape: {segment: [[200, 30], [200, 100]], radius: 2}}
  lever: {at: [100, -45], interactable: {prompt: Pull}, scripts: [Lever]}
  prize: {at: [100, 45], interactable: {prompt: Take}, scripts: [Prize]}
  gate: {at: [200, 0], shape: {box: [10, 64]}, body: static}
trees:
  Lever:
    do:
      while: true
      do:
        - wait_for: Interact
        - disable: gate
        - wait: 5s
        - enable: gate
  Prize:
    do:
      - wait_for: Interact
      - set: {won: true}
