# The game makes the rover and the mines with arche's own API. This is what happens when they meet.
entities:
  rover:
    external: true
    variables:
      hp: 3
    scripts: [Rover]

trees:
  Rover:
    do:
      - while: self.hp > 0
        do:
          - wait_for: Actor.Enter
          - set:
              self.hp: self.hp - 1
          - log: A mine at ${position(event.other).x} leaves ${self.hp} hp
          - despawn: event.other
      - despawn: self
