# goal: won => incomplete
# The goal depends on exactly where the player is, so it must not be called unreachable.
entities:
  hero: {at: [40, 0], shape: {circle: 8}, body: dynamic, tags: [Player]}
  wall: {body: static, shape: {segment: [[0, -100], [400, -100], [400, 100], [0, 100], [0, -100]], radius: 2}}
  shrine: {at: [300, 0], scripts: [Shrine]}
variables: {won: false}
trees:
  Shrine: {do: [{wait_until: "distance(hero, self) < 20"}, {set: {won: true}}]}
