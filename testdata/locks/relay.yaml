# goal: won => ok
# Winning takes a touch, a named input, an event from the game and a completed action.
entities:
  hero: {at: [40, 0], shape: {circle: 8}, body: dynamic, tags: [Player]}
  wall: {body: static, shape: {segment: [[0, -100], [400, -100], [400, 100], [0, 100], [0, -100]], radius: 2}}
  gong: {at: [200, 0], shape: {box: [20, 20]}, body: static, scripts: [Gong]}
variables: {won: false}
events: {Score: {points: int}}
actions: {fanfare: {waits: true}}
trees:
  Gong:
    do:
      - wait_for: Collision.Begin
      - wait_for: {event: Input.Pressed, when: event.name == 'Jump'}
      - wait_for: {event: Score, when: event.points > 10}
      - fanfare: {}
      - set: {won: true}
