# goal: won => soft-lock use dice (by chance)
# One face of the die, or one answer of the game, loses for good.
entities:
  hero: {at: [40, 0], shape: {circle: 8}, body: dynamic, tags: [Player]}
  wall: {body: static, shape: {segment: [[0, -100], [400, -100], [400, 100], [0, 100], [0, -100]], radius: 2}}
  dice: {at: [100, 0], interactable: {}, scripts: [Dice]}
variables: {won: false}
functions:
  weather: {returns: text, value: sun, values: [sun, rain]}
trees:
  Dice:
    do:
      - wait_for: Interact
      - set: {won: "random() < 0.999 or weather() == 'sun'"}
