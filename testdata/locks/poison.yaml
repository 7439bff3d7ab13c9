# goal: => violated use potion
# The potion kills, which is no lock. It also runs up a debt, which must never be.
entities:
  hero: {at: [40, 0], shape: {circle: 8}, body: dynamic, tags: [Player]}
  wall: {body: static, shape: {segment: [[0, -100], [400, -100], [400, 100], [0, 100], [0, -100]], radius: 2}}
  potion: {at: [100, -50], interactable: {}, scripts: [Potion]}
  prize: {at: [100, 50], interactable: {}, scripts: [Prize]}
variables: {won: false, hp: 1, gold: 0}
trees:
  Potion: {do: [{wait_for: Interact}, {despawn: prize}, {set: {gold: gold - 1}}, {say: Urgh.}, {set: {hp: 0}}]}
  Prize: {do: [{wait_for: Interact}, {set: {won: true}}]}
goals:
  survive: {reach: won, unless: hp <= 0}
  prize: {reach: won, missable: true}
  no debt: {never: gold < 0}
