# goal: won => soft-lock use fire
# The ledge and the nest lie beyond the wall, and need the boots, which can be burnt.
entities:
  hero: {at: [40, 0], shape: {circle: 8}, body: dynamic, tags: [Player]}
  wall: {body: static, shape: {segment: [[0, -100], [400, -100], [400, 100], [0, 100], [0, -100]], radius: 2}}
  boots: {at: [100, -50], interactable: {}, scripts: [Boots]}
  fire: {at: [100, 50], interactable: {}, scripts: [Fire]}
  ledge: {at: [600, 0], volume: {circle: 20}, reachable: can_jump, scripts: [Ledge]}
  nest: {at: [700, 0], interactable: {}, reachable: climbed, scripts: [Nest]}
variables: {won: false, can_jump: false, climbed: false}
trees:
  Boots: {do: [{wait_for: Interact}, {set: {can_jump: true}}]}
  Fire: {do: [{wait_for: Interact}, {disable: boots}]}
  Ledge: {do: [{wait_for: Volume.Enter}, {set: {climbed: true}}]}
  Nest: {do: [{wait_for: Interact}, {set: {won: true}}]}
