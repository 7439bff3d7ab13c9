# goal: won => ok
# A variable only rises, apart from being reset to a constant.
variables: {won: false, rings: 0}
entities:
  hero: {at: [0, 0], shape: {circle: 8}, body: dynamic, tags: [Player]}
  bell: {at: [100, 0], interactable: {}, scripts: [Bell]}
  rope: {at: [200, 0], interactable: {}, scripts: [Rope]}
trees:
  Bell: {do: {while: true, do: [{wait_for: Interact}, {set: {rings: rings + 1}}]}}
  Rope: {do: {while: true, do: [{wait_for: Interact}, {set: {won: rings == 3, rings: 0}}]}}
