# goal: dug_out => soft-lock enter well
# The well is a one-way drop into a closed cistern. Whoever jumps without the spade cannot dig out or climb back.
variables: {has_spade: false, dug_out: false}
entities:
  hero: {at: [60, 0], shape: {circle: 8}, body: dynamic, tags: [Player]}
  yard_wall: {body: static, shape: {segment: [[0, -100], [400, -100], [400, 100], [0, 100], [0, -100]], radius: 2}}
  yard_north1: {body: static, shape: {segment: [[200, -100], [200, -30]], radius: 2}}
  yard_south1: {body: static, shape: {segment: [[200, 30], [200, 100]], radius: 2}}
  spade: {at: [100, -45], interactable: {prompt: Take}, scripts: [Spade]}
  well: {at: [320, 0], volume: {circle: 20}, scripts: [Well]}
  cistern_wall: {body: static, shape: {segment: [[600, -100], [800, -100], [800, 100], [600, 100], [600, -100]], radius: 2}}
  rubble: {at: [745, 0], interactable: {prompt: Dig}, scripts: [Rubble]}
trees:
  Spade:
    do:
      - wait_for: Interact
      - set: {has_spade: true}
      - despawn: self
  Well:
    do:
      while: true
      do:
        - wait_for: Volume.Enter
        - teleport: {entity: hero, to: [650, 0]}
  Rubble:
    do:
      while: true
      do:
        - wait_for: Interact
        - if: has_spade
          then:
            set: {dug_out: true}
          else:
            say: Not with bare hands.
